/** Making and finding elements. Text only ever goes in as text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const select = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/**
 * Fills a menu, and keeps its choice if that is still on it.
 * @param {HTMLSelectElement} menu
 * @param {[unknown, string][]} choices
 */
export function offer(menu, choices, chosen = menu.value) {
  menu.replaceChildren(...choices.map(([value, label]) => new Option(label, String(value))));
  if (choices.some(([value]) => String(value) === chosen)) menu.value = chosen;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

let toastTimer = 0;

/** @param {string} text With none, the message goes away. */
export function toast(text, lasting = false) {
  byId("toast").hidden = !text;
  write(byId("toast"), text);
  clearTimeout(toastTimer);
  if (text && !lasting) toastTimer = setTimeout(toast, 2500 + 50 * text.length, "");
}
