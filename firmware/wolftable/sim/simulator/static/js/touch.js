/** Buttons under a finger: held for as long as it stays, and safe from its second tap. */
import { act } from "./link.js";

const DOUBLE_TAP = { milliseconds: 500, pixels: 40 };
const KEYS = [" ", "Enter"];

/**
 * It is down for as long as the finger or the key is.
 * @param {HTMLElement} button
 * @param {number | "table"} name
 */
export function makePressable(button, name) {
  let isDown = false;
  /** @param {boolean} down */
  const move = (down) => {
    if (down !== isDown) act(`${down ? "press" : "release"} ${name}`);
    isDown = down;
  };
  button.onpointerdown = (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    move(true);
  };
  button.onkeydown = button.onkeyup = (event) => {
    if (!KEYS.includes(event.key)) return;
    event.preventDefault();
    move(event.type === "keydown");
  };
  button.onpointerup = button.onpointercancel = button.onblur = () => move(false);
  button.oncontextmenu = (event) => event.preventDefault();
  button.onclick = (event) => {
    event.stopPropagation();
    if (event.detail > 0) return;
    move(true); // A screen reader's click has no down and up of its own.
    move(false);
  };
}

/**
 * Drops the second tap of a double tap, if the first has put something else under the finger.
 * The hint's buttons are left to the server, which knows when they have changed their meaning.
 */
export function guardAgainstDoubleTaps() {
  /** @type {{button: Element, tap: MouseEvent} | null} */
  let first = null;
  let isDropping = false;

  /** @param {MouseEvent} event */
  const drop = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {MouseEvent} event */
  const onDown = (event) => {
    isDropping = first !== null && isSecondTap(first.tap, event) && hasGone(first);
    if (isDropping) drop(event);
  };
  /** @param {MouseEvent} tap */
  const onClick = (tap) => {
    if (tap.detail === 0) return; // A key, or a script.
    if (isDropping) return drop(tap);
    const button = /** @type {Element} */ (tap.target).closest("button, summary");
    first = button && !button.matches("#actions *, .reader") ? { button, tap } : null;
  };
  document.addEventListener("pointerdown", onDown, true);
  document.addEventListener("mousedown", (event) => isDropping && drop(event), true);
  document.addEventListener("click", onClick, true);
}

/** @type {(first: MouseEvent, second: MouseEvent) => boolean} */
const isSecondTap = (first, second) =>
  second.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP.pixels;

/** @type {(tapped: {button: Element, tap: MouseEvent}) => boolean} */
const hasGone = ({ button, tap }) =>
  !button.contains(document.elementFromPoint(tap.clientX, tap.clientY));
