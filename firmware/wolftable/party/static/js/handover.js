/** The dialog that gives a seat to another phone, or to a bot. */
import { offer, select } from "/shared/dom.js";
import { button, dialog, redraw } from "./drawing.js";
import { drawCode } from "./invitation.js";
import { order } from "./link.js";

/** @import { Guest, View } from "./types.js" */

let offered = "";

/** @param {View} view */
export function openHandover(view) {
  const likeliest = playing(view).find((guest) => guest.away);
  dialog("handover").showModal();
  drawHandover(view);
  if (likeliest) select("handover-seat").value = String(likeliest.id);
}

/** @param {View} view */
export function drawHandover(view) {
  if (!view.game) dialog("handover").close();
  if (!dialog("handover").open) return;
  // The voice has to be free to announce it, and eyes open to scan the code.
  if (view.activity === "night") order("pause", { on: true });
  drawCode(view, "handover-qr", "handover-address");
  const seated = playing(view);
  /** @type {[number, string][]} */
  const seats = seated.map(({ id, key, name }) => [id, `${key}. ${name}`]);
  if (offered !== (offered = JSON.stringify(seats))) offer(select("handover-seat"), seats);
  const spare = view.guests.filter((it) => !it.bot && !it.away && !seated.includes(it));
  redraw("takers", spare, () => [
    ...spare.map(({ id, name, key }) =>
      button(`Give it to ${name}'s phone`, () => handTo(id), { className: key ? "" : "primary" }),
    ),
    button("Give it to a bot", () => handTo("bot")),
  ]);
}

/**
 * @param {View} view
 * @returns {Guest[]}
 */
function playing({ guests, seats }) {
  return guests.filter((guest) => seats.some(({ key, out }) => key === guest.key && !out));
}

/** @param {number | "bot"} to */
function handTo(to) {
  order("hand-over", { guest: Number(select("handover-seat").value), to });
  dialog("handover").close();
}
