/** Cards dragged by hand. The server is told where one was dropped, and decides what that does. */
import { toast } from "/shared/dom.js";
import { order } from "./link.js";

/** In card widths. A finger that slips less than this has tapped. */
const SLIP = 0.35;
/** In pixels. On glass a finger may slip so far, however small the cards are. */
const SMEAR = 24;
/** In card widths. It is a little less than the way from one centre card to the next. */
const SHORTEST_SWAP = 1.15;
/** Milliseconds for which a card must have been marked, before a drop on it is a swap. */
const DWELL = 120;
const NO_SWAP = "Nothing was swapped. Let go when it says “Swap”.";

/** One card, from the finger's touch until it lets go. */
class Drag {
  /** @type {HTMLElement | undefined} The pod that is marked for a swap. */
  #over;
  #overSince = 0;
  hasBegun = false;

  /**
   * @param {HTMLElement} reader
   * @param {PointerEvent} grip
   */
  constructor(reader, grip) {
    this.reader = reader;
    this.card = /** @type {HTMLElement} */ (reader.firstElementChild);
    this.home = reader.getBoundingClientRect();
    this.grip = grip;
    this.slip = Math.max(SLIP, grip.pointerType === "touch" ? SMEAR / this.home.width : 0);
  }

  /** @param {PointerEvent} event */
  follow({ clientX, clientY, timeStamp }) {
    const [x, y] = [clientX - this.grip.clientX, clientY - this.grip.clientY];
    const way = Math.hypot(x, y) / this.home.width;
    this.hasBegun ||= way > this.slip;
    if (!this.hasBegun) return;
    this.reader.classList.add("dragged");
    this.card.style.translate = `${x}px ${y}px`;
    const drops = this.#drops();
    const over = way < SHORTEST_SWAP ? undefined : drops.find((pod) => this.#liesOn(pod, x, y));
    if (over !== this.#over) [this.#over, this.#overSince] = [over, timeStamp];
    mark("may-drop", drops);
    mark("drop", over ? [over] : []);
  }

  /**
   * A browser gives no click for a finger that has slipped, so a tap is passed on from here.
   * @param {string} from
   * @param {PointerEvent} event
   */
  letGo(from, event) {
    if (!this.hasBegun) return this.reader.click();
    const to = this.#placeDroppedOn(event);
    order("drag", { from, to });
    if (!to && this.#drops().length) toast(NO_SWAP);
  }

  end() {
    mark("may-drop", []);
    mark("drop", []);
    this.reader.classList.remove("dragged");
    this.card.style.translate = "";
  }

  /** @param {PointerEvent} event */
  #placeDroppedOn({ timeStamp }) {
    return (timeStamp - this.#overSince >= DWELL && this.#over?.dataset.place) || null;
  }

  #drops() {
    const places = this.reader.dataset.drops?.split(" ") ?? [];
    return allPods().filter((pod) => places.includes(pod.dataset.place ?? ""));
  }

  /**
   * Whether the middle of this card, moved so far, is on that pod's card.
   * @param {HTMLElement} pod
   * @param {number} x
   * @param {number} y
   */
  #liesOn(pod, x, y) {
    const { left, top, width, height } = this.home;
    const other = pod.children[0].getBoundingClientRect();
    return (
      Math.abs(left + x - other.left) < width / 2 && Math.abs(top + y - other.top) < height / 2
    );
  }
}

const allPods = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".pod")]);

/**
 * @param {string} name
 * @param {HTMLElement[]} pods
 */
function mark(name, pods) {
  for (const pod of allPods()) pod.classList.toggle(name, pods.includes(pod));
}

/**
 * @param {HTMLElement} reader
 * @param {string} place
 */
export function makeDraggable(reader, place) {
  /** @type {Drag | null} */
  let drag = null;
  let wasHeld = false;

  reader.onpointerdown = (event) => {
    wasHeld = false;
    if (event.button !== 0 || !event.isPrimary || !reader.classList.contains("movable")) return;
    toast("");
    drag = new Drag(reader, event);
    reader.setPointerCapture(event.pointerId);
  };
  reader.onpointermove = (event) => event.isPrimary && drag?.follow(event);
  reader.onpointerup = reader.onpointercancel = (event) => {
    if (!drag || !event.isPrimary) return;
    wasHeld = true;
    if (event.type === "pointerup") drag.letGo(place, event);
    drag.end();
    drag = null;
  };
  reader.onclick = (event) => {
    if (wasHeld && event.detail > 0) event.stopPropagation();
  };
}
