/** The prompt: what you can do now, whether time is passing, and what is broken. */
import { byId, make, write } from "/shared/dom.js";
import { act, order } from "./link.js";

/** @import { Action, Hint, View } from "./types.js" */

const QUIET_ACTIONS = ["skip", "nobody", "let-it-go"];
const CLOCKS = {
  running: "",
  waiting: "Time waits for you",
  skipping: "Skipping ahead",
  stopped: "Time is stopped",
};

let offered = "";
let shownId = 0;

/**
 * Gives an order that answers the hint on show, so that it cannot answer a later one.
 * @param {string} what
 * @param {object} details
 */
export const answer = (what, details) => order(what, { ...details, hint: shownId });

export const focusHint = () => byId("hint").focus({ preventScroll: true });

/** @param {Hint} hint */
export function showHint({ id, text, actions, targets }) {
  shownId = id;
  write(byId("hint"), text);
  const offers = JSON.stringify([actions.map(({ id, label }) => [id, label]), targets]);
  if (offers !== offered) showActions(actions, targets.length > 0);
  offered = offers;
  for (const [index, { ready }] of actions.entries()) {
    byId("actions").children[index].ariaDisabled = String(!ready);
  }
}

/**
 * @param {Action[]} actions
 * @param {boolean} hasTargets
 */
function showActions(actions, hasTargets) {
  const focused = document.activeElement;
  const wasOn = focused instanceof HTMLElement && focused.dataset.action;
  const isAdrift = focused === document.body || focused?.matches("#hint, .reader, #actions *");
  const buttons = actions.map(({ id, label }, index) => {
    const className = index === 0 && !QUIET_ACTIONS.includes(id) ? "primary" : "";
    const onclick = () => answer("choose", { action: id });
    const button = make("button", { className, onclick }, label);
    button.dataset.action = id;
    return button;
  });
  byId("actions").replaceChildren(...buttons);
  // The keyboard follows the game, but never lands on a choice that a stray key would make.
  const same = buttons.find((button) => button.dataset.action === wasOn && !hasTargets);
  if (isAdrift) (same ?? byId("hint")).focus({ preventScroll: true });
}

/** @param {View} view */
export function showClock({ clock, hour }) {
  document.body.dataset.clock = clock;
  write(byId("clock"), hour.name === "end" && clock === "waiting" ? "" : CLOCKS[clock]);
}

/** @param {View} view */
export function showTroubles({ troubles }) {
  const hadFocus = byId("troubles").contains(document.activeElement);
  byId("troubles").replaceChildren(...troubles.map(({ name, text }) => mendable(name, text)));
  if (hadFocus) focusHint();
}

/**
 * A line of a list of broken parts.
 * @param {string} fault
 * @param {string} text
 */
export function mendable(fault, text) {
  const onclick = () => act(`mend ${fault}`);
  const mend = make("button", { onclick, ariaLabel: `Mend ${fault}` }, "Mend");
  return make("li", {}, make("span", {}, text), mend);
}
