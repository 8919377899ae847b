/** What you are told: the hint and its buttons, your own card, the deck and the night's calls. */
import { art, makeCard, titleOf } from "./cards.js";
import { byId, make, prefersStillness, write } from "./dom.js";
import { catalogue, order } from "./link.js";

/** @import { Hint, Table, View } from "./types.js" */

const QUIET_ACTIONS = ["skip", "nobody", "let-it-go"];
const REPEATABLE = ["skip", "tap"];

let offered = "";

/** @param {Hint} hint */
export function showHint({ text, actions, targets }) {
  write(byId("hint"), text);
  const offers = JSON.stringify([actions, targets]);
  if (offers === offered) return;
  offered = offers;
  const focused = document.activeElement;
  const wasOn = focused instanceof HTMLElement && focused.dataset.action;
  const isAdrift = focused === document.body || focused?.matches("#hint, .reader, #actions *");
  const buttons = actions.map(({ id, label }, index) => {
    const className = index === 0 && !QUIET_ACTIONS.includes(id) ? "primary" : "";
    const button = make("button", { className }, label);
    // The second half of a double click on "Skip" must not answer the question that it led to.
    button.onclick = ({ detail }) =>
      (detail < 2 || REPEATABLE.includes(id)) && order("choose", { action: id });
    button.dataset.action = id;
    return button;
  });
  byId("actions").replaceChildren(...buttons);
  // The keyboard follows the game, but never lands on a choice that a stray key would make.
  const same = buttons.find((button) => button.dataset.action === wasOn && !targets.length);
  if (isAdrift) (same ?? byId("hint")).focus({ preventScroll: true });
}

/** @param {View} view */
export function showHour({ hour, table }) {
  document.body.dataset.hour = hour.name;
  const round = table.game === "classic" ? ` ${hour.round}` : "";
  const names = { dusk: "Dusk", night: `Night${round}`, day: `Day${round}`, end: "The end" };
  write(byId("hour"), names[hour.name]);
}

/** @param {View} view */
export function showYou({ you, table }) {
  byId("you").hidden = !you;
  if (!you) return;
  const holder = byId("your-card");
  if (holder.dataset.role !== you.card) holder.replaceChildren(makeCard(you.card));
  holder.dataset.role = you.card;
  const article = table.deck.filter((card) => card === you.card).length > 1 ? "a" : "the";
  write(byId("your-role"), `You were dealt ${article} ${titleOf(you.card).toLowerCase()}`);
  write(byId("your-part"), catalogue.roles[you.card].does[table.game]);
  const notes = byId("notes");
  const isStale = [...notes.children].some((note, index) => note.textContent !== you.notes[index]);
  if (isStale) notes.replaceChildren();
  notes.append(...you.notes.slice(notes.children.length).map((note) => make("li", {}, note)));
  notes.scrollTop = notes.scrollHeight;
}

/** @param {Table} table */
export function showDeck({ deck, game }) {
  byId("deck").replaceChildren(
    ...[...new Set(deck)].map((role) => {
      const copies = deck.filter((card) => card === role).length;
      const label = copies > 1 ? `${titleOf(role)} ×${copies}` : titleOf(role);
      const does = catalogue.roles[role].does[game];
      const chip = make(
        "li",
        { title: does },
        art(role),
        make("span", {}, label),
        make("small", {}, does),
      );
      chip.dataset.team = catalogue.roles[role].team;
      return chip;
    }),
  );
}

/** @param {View} view */
export function showCalls({ calls }) {
  const now = calls.find((call) => call.now);
  byId("called").hidden = !now;
  if (now) art(now.role, byId("called"));
  byId("calls").replaceChildren(
    ...calls.map(({ role, now }) =>
      make("li", { ariaCurrent: String(now) }, art(role), titleOf(role)),
    ),
  );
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
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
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
