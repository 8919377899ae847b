/** What you can say: the truth at one click, or any sentence with its blanks filled in. */
import { titleOf } from "./cards.js";
import { byId, make, offer } from "./dom.js";
import { order } from "./link.js";

/** @import { Offer, Table, View, Word } from "./types.js" */

/** @type {Record<string, string>} */
const KINDS = {
  claim: "I am…",
  copy: "I copied",
  look: "I saw",
  meeting: "I met",
  answer: "I asked",
  glimpse: "I peeked",
  robbery: "I robbed",
  swap: "I swapped",
  take: "I took",
  question: "Question",
  accuse: "Accuse",
  vouch: "Trust",
  truce: "No wolf",
  plea: "Plead",
  recant: "Own up",
};
/** @type {Record<string, string>} */
const SLOTS = { role: "Role", answer: "Answer", place: "Card", other: "Other player" };
const MOST_MET = 2;

let kind = "claim";
let offered = "";

/** @param {View} view */
export function showPalette({ palette, table }) {
  byId("palette").hidden = !palette;
  if (!palette) return;
  const hadFocus = byId("truths").contains(document.activeElement);
  byId("truths").replaceChildren(
    ...palette.truths.slice(0, 1).map(({ text, remark }) => {
      const onclick = () => order("say", { remark });
      return make("button", { type: "button", onclick }, make("b", {}, "Tell the truth: "), text);
    }),
  );
  if (hadFocus) (byId("truths").querySelector("button") ?? byId("say")).focus();
  const offers = JSON.stringify([palette.offers, table]);
  if (offers !== offered) showKinds(palette.offers, table);
  offered = offers;
}

/**
 * @param {Offer[]} offers
 * @param {Table} table
 */
function showKinds(offers, table) {
  const buttons = offers.map((each) =>
    make("button", { type: "button" }, KINDS[each.kind] ?? each.kind),
  );
  /** @param {Offer} chosen */
  const choose = (chosen) => {
    kind = chosen.kind;
    for (const [index, button] of buttons.entries()) {
      button.ariaPressed = String(offers[index] === chosen);
    }
    showSentence(chosen, table);
  };
  for (const [index, button] of buttons.entries()) button.onclick = () => choose(offers[index]);
  byId("kinds").replaceChildren(...buttons);
  choose(offers.find((each) => each.kind === kind) ?? offers[0]);
}

/**
 * @param {Offer} chosen
 * @param {Table} table
 */
function showSentence({ template, slots }, table) {
  byId("sentence").replaceChildren();
  for (const [index, part] of template.split(/[{}]/).entries()) {
    if (index % 2) byId("sentence").append(...blanksFor(part, slots[part], table));
    else byId("sentence").append(part);
  }
  byId("palette").onsubmit = (event) => {
    event.preventDefault();
    const menus = [...byId("sentence").querySelectorAll("select")];
    const filled = Object.keys(slots).map((slot) => {
      const words = menus
        .filter((menu) => menu.name === slot)
        .map((menu) => JSON.parse(menu.value));
      return [slot, slot === "seats" ? words.filter((word) => word !== null) : words[0]];
    });
    order("say", { remark: { kind, ...Object.fromEntries(filled) } });
  };
}

/**
 * @param {string} slot
 * @param {Word[]} words
 * @param {Table} table
 */
function blanksFor(slot, words, table) {
  const choices = slot === "seats" ? [null, ...words] : words;
  return Array.from({ length: slot === "seats" ? MOST_MET : 1 }, () => {
    const menu = make("select", { name: slot, ariaLabel: SLOTS[slot] ?? "Player" });
    offer(
      menu,
      choices.map((word) => [JSON.stringify(word), labelOf(slot, word, table)]),
    );
    // So that it reads as sense from the start: two different players, and a harmless role.
    if (slot === "other" || slot === "role") menu.selectedIndex = words.length - 1;
    return menu;
  });
}

/**
 * @param {string} slot
 * @param {Word | null} word
 * @param {Table} table
 */
function labelOf(slot, word, table) {
  if (word === null) return "nobody";
  if (typeof word === "boolean") return word ? "yes" : "no";
  if (typeof word === "number")
    return word === table.you ? "my own card" : table.seats[word - 1].name;
  return slot === "role" ? titleOf(word).toLowerCase() : `centre card ${word[1]}`;
}
