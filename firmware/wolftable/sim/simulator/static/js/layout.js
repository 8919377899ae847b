/** Fits the seats round the table, as large as they go. Lengths are in pixels unless they say so. */
import { areApart, round } from "/shared/ring.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box A box about its middle. */

const LARGEST_CARD = 104;
const SMALLEST_CARD = 20;
/** How far the screen may sit from the middle, as shares of the height, to make room for a seat. */
const SHIFTS = [0, -0.03, 0.03, -0.06, 0.06, -0.09, 0.09];

/**
 * @param {number} width
 * @param {number} height
 * @param {number} count How many seats there are. The first is at the bottom, the rest clockwise.
 * @param {number} pads How many cards and readers lie in a row under the screen.
 */
export function layOut(width, height, count, pads) {
  const margin = Math.max(0, (width - 2.05 * height) / 2);
  for (
    let card = Math.min(LARGEST_CARD, Math.floor(Math.min(width / 6.6, height / 7.6)));
    ;
    card--
  ) {
    const seat = { width: 2.1 * card, height: 1.68 * card + Math.max(13, 0.29 * card) };
    const edge = Math.min(0.3 * card, 0.012 * width) + 3;
    const ring = {
      x: width / 2 - margin - seat.width / 2 - edge,
      y: height / 2 - seat.height / 2 - edge,
    };
    const screen = Math.max(
      128,
      Math.min(Math.max(4.2 * card, 0.42 * height), width - 7.4 * card, 6 * card),
      4.2 * card,
    );
    const hub = {
      x: 0,
      y: 0,
      width: Math.max(screen + 0.36 * card + Math.max(24, 0.42 * card), (1.36 * pads - 0.18) * card),
      height: screen / 2 + 0.24 * card + (pads ? 1.74 * card : 0),
    };
    const squareness = count > 10 ? 5 : 3.4;
    const seats = round(ring, seat, count, squareness).map((point) => ({ ...point, ...seat }));
    const shift = SHIFTS.map((share) => share * height).find((y) =>
      areApart([{ ...hub, y }, ...seats], 0.16 * card),
    );
    if (card <= SMALLEST_CARD || shift !== undefined) {
      const short = Math.min(width - 2 * margin, height);
      return {
        card,
        screen,
        margin,
        shift: shift ?? 0,
        corner: short * (count > 10 ? 0.22 : 0.36),
        rim: Math.min(seat.width, seat.height) * 0.62,
        seats: seats.map(({ x, y }) => ({ x: x + width / 2, y: y + height / 2 })),
      };
    }
  }
}

/**
 * @param {Element} element
 * @param {Element} within
 * @returns {Box}
 */
export function boxOf(element, within) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const frame = within.getBoundingClientRect();
  return { x: left - frame.left + width / 2, y: top - frame.top + height / 2, width, height };
}
