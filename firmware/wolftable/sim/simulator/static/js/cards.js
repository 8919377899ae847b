/** Role cards and their pictures. */
import { make } from "/shared/dom.js";
import { catalogue } from "./link.js";

const TURNING = 550;

/** @param {string} role */
export const titleOf = (role) => catalogue.roles[role].title;

/** @param {string} picture */
export function art(picture, element = make("span", { className: "art" })) {
  element.style.setProperty("--art", `url(/pictures/${picture}.svg)`);
  return element;
}

/**
 * @param {string | null} role With none, it lies face down.
 * @param {string} [team]
 */
export function makeCard(role, team) {
  const back = make("span", { className: "back" }, make("span", { className: "art" }));
  const leaf = make("span", { className: "leaf" }, back, make("span", { className: "face" }));
  const card = make("span", { className: "card", ariaHidden: "true" }, leaf);
  turn(card, role, team);
  return card;
}

/**
 * @param {HTMLElement} card
 * @param {string | null} role
 * @param {string} [team] House rules can change the one that is printed.
 */
export function turn(card, role, team) {
  if ((card.dataset.role ?? "") === (role ?? "")) return;
  const face = /** @type {HTMLElement} */ (card.querySelector(".face"));
  card.dataset.role = role ?? "";
  card.classList.toggle("up", role !== null);
  if (role === null) {
    setTimeout(() => card.dataset.role || face.replaceChildren(), TURNING);
    return;
  }
  const title = titleOf(role);
  face.dataset.team = team ?? catalogue.roles[role].team;
  face.replaceChildren(
    art(role),
    make("b", { className: title.length < 10 ? "short" : "" }, title),
  );
}
