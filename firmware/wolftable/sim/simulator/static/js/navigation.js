/** Getting about the page, on a small screen or by keyboard. */
import { byId, prefersStillness } from "/shared/dom.js";

/** @type {Record<string, number | undefined>} */
export const ARROW_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** On an upright phone the table takes the height that the prompt leaves, which CSS cannot ask. */
export function measurePrompt() {
  const tell = () =>
    byId("game-view").style.setProperty("--prompt-height", `${byId("prompt").offsetHeight}px`);
  new ResizeObserver(() => requestAnimationFrame(tell)).observe(byId("prompt"));
}

/** On a phone, these lead down to what a laptop shows beside the table. */
export function setUpJumps() {
  const behavior = prefersStillness() ? "instant" : "smooth";
  byId("to-talk").onclick = () => byId("palette").scrollIntoView({ behavior, block: "end" });
  byId("to-hindsight").onclick = () => byId("hindsight").scrollIntoView({ behavior });
}

/** The arrow keys go round whatever can be picked, and then the hint's buttons. */
export function setUpArrowKeys() {
  document.addEventListener("keydown", (event) => {
    const step = ARROW_STEPS[event.key];
    const focused = document.activeElement;
    const isAtTable = focused === document.body || focused?.closest(".floor");
    if (!step || !isAtTable || event.altKey || event.metaKey) return;
    /** @type {HTMLElement[]} */
    const stops = [".seat.target .reader", ".pad.target .reader", "#actions button"].flatMap(
      (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]),
    );
    if (!stops.length) return;
    event.preventDefault();
    const at = stops.findIndex((stop) => stop === focused);
    stops.at(at < 0 ? Math.min(step, 0) : (at + step) % stops.length)?.focus();
  });
}
