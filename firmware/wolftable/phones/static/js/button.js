/** A pod's button, for the lobby of a real table. */

import { byId, write } from "/shared/dom.js";
import { order } from "./table.js";
import { onHold } from "./touch.js";

/** @import { View } from "./view.js" */

/** Whether the table was last told that it is down. */
let isDown = false;

const release = onHold(byId("button"), () => (isDown = order("button", { down: true })), sayUp);

function sayUp() {
  if (isDown) isDown = !order("button", { down: false });
}

/** @param {View} view */
export function drawButton({ button }) {
  if (!button) release();
  byId("button").hidden = !button;
  write(byId("button"), button?.text ?? "");
}

/** @param {boolean} isOpen A line that goes lets go of the button, and says so when it is back. */
export const followLine = (isOpen) => (isOpen ? sayUp() : release());
