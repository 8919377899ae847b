/** Between games: how the last one ended, who is here, and the way out. */

import { byId, make, write } from "/shared/dom.js";
import { fill, named } from "./parts.js";
import { label, resultParts } from "./result.js";

/** @import { View } from "./view.js" */

/** @param {View} view */
export function drawLobby(view) {
  const { result, stage, company = [] } = view;
  const [title, text] = heading(view);
  write(byId("lobby-title"), title);
  write(byId("lobby-text"), text);
  byId("choices").hidden = stage !== "lobby" || view.activity === "resuming";
  fill(byId("lobby-board"), [result, company], () => [
    ...(result ? resultParts(result) : []),
    ...(company.length ? [label(`At the table: ${company.length}`), names(company)] : []),
  ]);
}

/**
 * @param {View} view
 * @returns {[string, string]}
 */
function heading({ result, you, status, stage, button }) {
  const own = result?.seats.find((seat) => seat.key === you.resultKey);
  if (result && own) return [own.won ? "You won!" : "You lost", result.headline];
  if (result) return ["The last game", result.headline];
  if (stage === "end") return [status, ""];
  if (button) return ["You are in", status];
  return you.key
    ? ["You are in", status || "Your card comes when the host deals."]
    : ["You have no seat yet", status || "The host can give you one."];
}

/** @param {string[]} company */
const names = (company) =>
  make("ul", { className: "company" }, ...company.map((name) => make("li", {}, named(name))));
