/** What is said at the table: a bubble for the moment, and a log to look back at. */
import { byId, make } from "/shared/dom.js";
import { boxOf } from "./layout.js";
import { plateOf } from "./table.js";

/** @import { View } from "./types.js" */

const LINGERS = 6000;
const GAP = 11;

let logged = 0;
let fading = 0;
/** @type {{seat: number, text: string} | null} */
let spoken = null;

export function clearTalk() {
  logged = 0;
  byId("log").replaceChildren();
  hush();
}

export function hush() {
  spoken = null;
  byId("bubbles").replaceChildren();
  document.querySelector(".speaking")?.classList.remove("speaking");
}

/**
 * @param {View} view
 * @param {boolean} isLive Old talk, after a reload, goes in the log alone.
 */
export function showTalk({ talk, table, palette }, isLive) {
  const log = byId("log");
  const wasAtEnd =
    !log.matches(":hover, :focus") || log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  byId("talk").classList.toggle("silent", !talk.length && !palette);
  for (const { seat, text } of talk.slice(logged)) {
    const entry = make("p", {}, make("b", {}, table.seats[seat - 1].name), " ", text);
    entry.style.setProperty("--seat", String(seat));
    log.append(entry);
    if (isLive) speak(seat, text, seat === table.you);
  }
  logged = talk.length;
  if (wasAtEnd) log.scrollTop = log.scrollHeight;
}

/**
 * @param {number} seat
 * @param {string} words
 * @param {boolean} isMine
 */
function speak(seat, words, isMine) {
  const goesOn = spoken?.seat === seat && spoken.text.length < 60;
  const text = goesOn ? `${spoken?.text} ${words}` : words;
  hush();
  spoken = { seat, text };
  const bubble = make("p", { className: isMine ? "bubble mine" : "bubble" }, text);
  byId("bubbles").append(bubble);
  plateOf(seat).classList.add("speaking");
  placeBeside(plateOf(seat), bubble);
  clearTimeout(fading);
  fading = setTimeout(hush, LINGERS);
}

/**
 * On whichever side of the seat it covers least, the screen counting most.
 * @param {HTMLElement} plate
 * @param {HTMLElement} bubble
 */
function placeBeside(plate, bubble) {
  const stage = byId("stage");
  const seat = boxOf(plate, stage);
  const [width, height] = [bubble.offsetWidth, bubble.offsetHeight];
  const others = [...stage.querySelectorAll(".pod, .housing")].map((each) => ({
    ...boxOf(each, stage),
    weight: each === plate ? 20 : each.matches(".housing") ? 2 : 1,
  }));
  const spots = [
    [0, -1],
    [1, 0],
    [-1, 0],
    [0, 1],
  ].map(([right, down]) => {
    const x = within(
      seat.x + right * ((seat.width + width) / 2 + GAP),
      width / 2,
      stage.clientWidth - width / 2,
    );
    const y = within(
      seat.y + down * ((seat.height + height) / 2 + GAP),
      height / 2,
      stage.clientHeight - height / 2,
    );
    const covers = others.map(
      (box) =>
        box.weight * overlap(x, width, box.x, box.width) * overlap(y, height, box.y, box.height),
    );
    const offMiddle = Math.hypot(x - stage.clientWidth / 2, y - stage.clientHeight / 2);
    return {
      left: x - width / 2,
      top: y - height / 2,
      right,
      cost: covers.reduce((a, b) => a + b, offMiddle),
    };
  });
  const [{ left, top, right }] = spots.sort((one, other) => one.cost - other.cost);
  const [insetX, insetY] = right ? [0, 14] : [18, 0];
  Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
  bubble.style.setProperty("--tail-x", `${within(seat.x - left, insetX, width - insetX)}px`);
  bubble.style.setProperty("--tail-y", `${within(seat.y - top, insetY, height - insetY)}px`);
}

/** @type {(value: number, least: number, most: number) => number} */
const within = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(middle: number, length: number, otherMiddle: number, otherLength: number) => number} */
const overlap = (middle, length, otherMiddle, otherLength) =>
  within(
    (length + otherLength) / 2 - Math.abs(middle - otherMiddle),
    0,
    Math.min(length, otherLength),
  );
