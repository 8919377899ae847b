/** Taps and holds, made from pointer events, since a browser drops clicks while a thumb rests. */

const LONGEST_TAP_AT_NIGHT = 800;
const DOUBLE_TAP = 350;
const FURTHEST_SLIDE = 30;
const HOLDING_KEYS = [" ", "Enter"];

/**
 * A tap begins and ends on the element. At night a long one is a resting thumb, and is ignored.
 * @template {HTMLElement} Element
 * @param {Element} element
 * @param {() => void} act
 */
export function onTap(element, act) {
  /** @type {Map<number, PointerEvent>} */
  const downs = new Map();
  element.onpointerdown = (down) => void downs.set(down.pointerId, down);
  element.onpointerleave = ({ pointerId }) => void downs.delete(pointerId);
  element.onpointerup = (up) => {
    const down = downs.get(up.pointerId);
    downs.delete(up.pointerId);
    if (down && isTap(down, up) && !element.matches(":disabled")) act();
  };
  element.onclick = (click) => {
    if (click.detail === 0) act(); // By keyboard.
  };
  return element;
}

/**
 * @param {PointerEvent} down
 * @param {PointerEvent} up
 */
function isTap(down, up) {
  const isNight = document.documentElement.dataset.stage === "night";
  const hasRested = isNight && up.timeStamp - down.timeStamp > LONGEST_TAP_AT_NIGHT;
  const slide = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY);
  return down.button === 0 && !hasRested && slide <= FURTHEST_SLIDE;
}

/** @param {HTMLElement} element It takes no touch for a moment, so a double tap counts once. */
export function deafen(element) {
  element.classList.add("deaf");
  setTimeout(() => element.classList.remove("deaf"), DOUBLE_TAP);
}

/**
 * A hold ends when the finger or key lifts, and whenever the page may miss that.
 * @param {HTMLElement} element
 * @param {() => void} pressed
 * @param {(milliseconds: number) => void} released
 * @returns {() => void} Ends the hold, if there is one.
 */
export function onHold(element, pressed, released) {
  /** @type {number | null} */
  let since = null;

  /** @param {Event} event */
  function press(event) {
    if (since !== null) return;
    since = event.timeStamp;
    element.classList.add("down");
    pressed();
  }

  /** @param {Event} [event] */
  function release(event) {
    if (since === null) return;
    const lasted = (event?.timeStamp ?? performance.now()) - since;
    since = null;
    element.classList.remove("down");
    released(lasted);
  }

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    press(event);
  });
  element.addEventListener("keydown", (event) => {
    if (HOLDING_KEYS.includes(event.key) && !event.repeat) press(event);
  });
  for (const name of ["pointerup", "pointercancel", "lostpointercapture", "keyup", "blur"]) {
    element.addEventListener(name, release);
  }
  for (const name of ["blur", "pagehide"]) addEventListener(name, release);
  document.addEventListener("visibilitychange", release);
  // These begin a long press's menu, its magnifier and its buzz.
  for (const name of ["touchstart", "contextmenu", "selectstart", "dragstart"]) {
    element.addEventListener(name, (event) => event.preventDefault(), { passive: false });
  }
  return release;
}
