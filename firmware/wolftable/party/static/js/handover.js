/** The dialog that gives a seat to another phone, or to a bot. */
import { offer, select } from "/shared/dom.js";
import { button, dialog, redraw } from "./drawing.js";
import { drawCode } from "./invitation.js";
import { order } from "./link.js";

/** @import { Guest, View } from "./types.js" */

const NO_PHONE_YET = "Waiting for the new phone…";

let offered = "";
let isSeatChosen = false;

/** @param {View} view */
export function openHandover(view) {
  isSeatChosen = false;
  select("handover-seat").onchange = () => (isSeatChosen = true);
  dialog("handover").showModal();
  drawHandover(view);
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
  const likeliest = isSeatChosen ? null : seated.find((guest) => guest.away);
  if (likeliest) select("handover-seat").value = String(likeliest.id);
  isSeatChosen ||= Boolean(likeliest);
  const spare = view.guests.filter((it) => !it.bot && !it.away && !seated.includes(it));
  redraw("takers", spare, () => [
    ...spare.map(({ id, name, key }) =>
      button(`Give it to ${name}'s phone`, () => handTo(id), { className: key ? "" : "primary" }),
    ),
    ...(spare.some(({ key }) => !key) ? [] : [button(NO_PHONE_YET, () => {}, { disabled: true })]),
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
