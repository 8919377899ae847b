/** Your card and what you have learned. They are in the page only while the card is pressed. */

import { byId, make, toast, write } from "/shared/dom.js";
import { fill, secretFace, sentences } from "./parts.js";
import { order } from "./table.js";
import { onHold } from "./touch.js";
import { seatOf } from "./view.js";

/** @import { Card, View } from "./view.js" */

const GLANCE = 250;
const REAL_LOOK = 700;
const SIZES = ["roomy", "snug", "tight"];

/** @type {View} */
let view;
let isPressed = false;

export const hideSecret = onHold(
  byId("card"),
  () => {
    toast("");
    show(true);
  },
  (lasted) => {
    show(false);
    const ask = view.ask?.kind === "see_the_card" && !view.ask.on ? view.ask : null;
    if (lasted < (ask ? REAL_LOOK : GLANCE)) toast("Keep pressing to read your card.");
    else if (ask) order("assent", { ask: ask.id, on: true });
  },
);

/** @param {View} next */
export function drawSecret(next) {
  const hasMovedOn = next.stage !== view?.stage || !next.card;
  view = next;
  if (hasMovedOn) hideSecret();
  write(byId("card-label"), view.stage === "dusk" ? "to see your card" : "for card and notes");
  byId("card").hidden = !view.card;
  show(isPressed);
}

/** @param {boolean} isShown */
function show(isShown) {
  isPressed = isShown;
  const panel = byId("secret");
  const card = isShown ? view.card : null;
  const notes = card ? notesOf(view) : [];
  fill(panel, [card, notes], () => (card ? [cardAsDealt(card), sentences(notes)] : []));
  // Nobody can scroll while they press, so it shrinks until it fits.
  for (const size of SIZES) {
    panel.className = card ? size : "";
    if (!card || panel.scrollHeight <= panel.clientHeight) break;
  }
  if (card) panel.scrollTop = panel.scrollHeight;
}

/** @param {Card} card */
function cardAsDealt(card) {
  return make(
    "div",
    { className: "dealt" },
    make("h2", { className: "label" }, "Your card, as it was dealt"),
    secretFace(card),
    make("p", {}, card.does),
  );
}

/** @param {View} view */
function notesOf(view) {
  const vote = seatOf(view, view.ask?.chosen);
  const nothing = view.stage === "day" ? ["You learned nothing in the night."] : [];
  return [
    ...(view.notes.length ? view.notes : nothing),
    ...(vote ? [`Your vote is for ${vote.name}.`] : []),
  ];
}
