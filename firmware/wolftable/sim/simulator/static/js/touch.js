/** Buttons pressed and cards dragged by hand, which become acts one for one. */
import { act } from "./link.js";

const DRAG_BEGINS = 8;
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
 * A card that is dropped on another changes places with it. Anywhere else, it goes back.
 * @param {HTMLElement} reader
 * @param {HTMLElement} card
 */
export function makeDraggable(reader, card) {
  /** @type {PointerEvent | null} */
  let grip = null;
  /** @type {HTMLElement | null} */
  let over = null;
  let wasDragged = false;

  /** @param {HTMLElement | null} other */
  const hover = (other) => {
    over?.parentElement?.classList.remove("drop");
    over = other;
    over?.parentElement?.classList.add("drop");
  };
  reader.onpointerdown = (event) => {
    wasDragged = false;
    if (event.button !== 0 || !reader.classList.contains("movable")) return;
    grip = event;
    reader.setPointerCapture(event.pointerId);
  };
  reader.onpointermove = (event) => {
    if (!grip) return;
    const [x, y] = [event.clientX - grip.clientX, event.clientY - grip.clientY];
    if (!wasDragged && Math.hypot(x, y) < DRAG_BEGINS) return;
    if (!wasDragged) act(`lift ${reader.dataset.pod}`);
    wasDragged = true;
    reader.classList.add("dragged");
    card.style.translate = `${x}px ${y}px`;
    hover(readerAt(event, reader));
  };
  reader.onpointerup = reader.onpointercancel = () => {
    if (grip && wasDragged) {
      if (over) act(`lift ${over.dataset.pod}`);
      if (over) act(`put ${over.dataset.pod} held`);
      act(`put ${reader.dataset.pod} held`);
    }
    grip = null;
    hover(null);
    reader.classList.remove("dragged");
    card.style.translate = "";
  };
  reader.onclick = (event) => {
    if (wasDragged && event.detail > 0) event.stopPropagation();
  };
}

/**
 * @param {PointerEvent} event
 * @param {HTMLElement} own
 * @returns {HTMLElement | null}
 */
function readerAt({ clientX, clientY }, own) {
  const pods = document.elementsFromPoint(clientX, clientY).filter((each) => each.matches(".pod"));
  return pods.find((pod) => !pod.contains(own))?.querySelector(".reader.movable") ?? null;
}
