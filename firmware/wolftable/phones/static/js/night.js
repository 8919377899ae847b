/** The night. Every phone is the same black until it is tapped, and again when the call ends. */

import { byId, make, toast, write } from "/shared/dom.js";
import { capitalised, fill, secretFace, sentences } from "./parts.js";
import { Picker } from "./picker.js";
import { hideSecret } from "./secret.js";
import { deafen, onTap } from "./touch.js";
import { asideFor } from "./view.js";

/** @import { Awake, View } from "./view.js" */

/** With so many seconds left, a selection is sent without waiting to be confirmed. */
const LAST_MOMENT = 2;

/** @type {View} */
let view;
let isLit = false;
let isInOvertime = false;
const picker = new Picker(byId("night-picker"), (isSent) => isSent || confirmInTime());

onTap(byId("blind"), () => {
  deafen(byId("night"));
  light(true);
});
document.addEventListener("visibilitychange", () => isLit && light(false));
addEventListener("contextmenu", (event) => view?.stage === "night" && event.preventDefault());

/** @param {View} next It is given every view, so that nothing of a night outlasts it. */
export function drawNight(next) {
  const hasEnded = momentOf(next) !== momentOf(view) || (view?.awake && !next.awake);
  const hasMoreTime = (next.awake?.seconds ?? 0) > (view?.awake?.seconds ?? Infinity);
  isInOvertime = next.ask?.id === view?.ask?.id && (isInOvertime || hasMoreTime);
  const hasJustJoined = view?.stage === "name" && next.stage === "night";
  view = next;
  light(hasJustJoined || (isLit && !hasEnded));
  confirmInTime();
}

/** @param {View} [view] */
const momentOf = (view) => [view?.stage, view?.round, view?.activity, view?.status].join();

/** Those who are about to be given more time may only be showing each other a name. */
function confirmInTime() {
  const { awake } = view;
  if (!awake || (awake.hasOvertime && !isInOvertime)) return;
  if ((awake.seconds ?? Infinity) <= LAST_MOMENT) picker.confirm();
}

/** @param {boolean} isWanted */
function light(isWanted) {
  if (isLit && !isWanted) {
    hideSecret();
    toast("");
  }
  isLit = isWanted;
  const isDark = view.stage === "night" && !isLit;
  const awake = isLit ? view.awake : null;
  const ask = awake && view.ask;
  const [title, text] = isLit ? heading(view) : ["", ""];
  document.documentElement.toggleAttribute("data-dark", isDark);
  byId("blind").hidden = !isDark;
  write(byId("question"), title);
  write(byId("seconds"), String(awake?.seconds ?? ""));
  fill(byId("answer"), [text, awake && { ...awake, seconds: 0 }], () =>
    awake ? answer(awake) : [make("p", {}, text)],
  );
  byId("night").classList.toggle("picking", Boolean(ask));
  picker.draw(ask);
}

/**
 * @param {View} view
 * @returns {[string, string]}
 */
function heading(view) {
  if (view.awake) return [view.ask?.text ?? view.awake.title, ""];
  if (view.activity !== "night") return [view.status, "The night is not over."];
  return asideFor(view) ?? ["Keep your eyes closed", "Tap again when you are woken."];
}

/** @param {Awake} awake */
function answer({ cards, notes, others }) {
  const faces = cards.map(({ label, card }) =>
    make("figure", {}, secretFace(card), make("figcaption", {}, capitalised(label))),
  );
  const company = others.length ? [`Awake with you: ${others.join(", ")}.`] : [];
  return [make("div", { className: "seen" }, ...faces), sentences([...company, ...notes])];
}
