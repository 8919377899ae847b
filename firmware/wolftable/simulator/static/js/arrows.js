/** Who points at whom, drawn across the table. */
import { byId } from "./dom.js";
import { boxOf, edgeOf } from "./layout.js";
import { plateOf } from "./table.js";

/** @import { Box, Point } from "./layout.js" */

const HEAD = 13;

/**
 * @param {[string, string][]} pairs
 * @param {number | null} you
 */
export function drawArrows(pairs, you) {
  const stage = byId("stage");
  if (!stage.clientWidth) return;
  const arrows = pairs.map(([from, to]) => {
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    const [start, end] = [from, to].map((place) => boxOf(plateOf(place), stage));
    const isCenter = plateOf(to).matches(".pad");
    const bend = isCenter ? { x: end.x, y: end.y + 1.25 * end.height } : bendOf(start, end, boxOf(stage, stage));
    path.setAttribute("d", arrow(start, bend, end));
    path.classList.toggle("mine", from === String(you));
    return path;
  });
  byId("arrows").replaceChildren(...arrows);
}

/**
 * It bows to its own left, so that two players can point at each other.
 * @param {Box} from
 * @param {Box} to
 * @param {Point} middle It is drawn towards this, to keep clear of the seats in between.
 */
function bendOf(from, to, middle) {
  const half = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const isNear = Math.hypot(to.x - from.x, to.y - from.y) < 2.2 * from.width;
  const pull = isNear ? Math.min(1, (2 * from.width) / Math.hypot(middle.x - half.x, middle.y - half.y)) : 0.55;
  return {
    x: half.x + (to.y - from.y) * 0.14 + (middle.x - half.x) * pull,
    y: half.y - (to.x - from.x) * 0.14 + (middle.y - half.y) * pull,
  };
}

/**
 * @param {Box} from
 * @param {Point} bend
 * @param {Box} to
 */
function arrow(from, bend, to) {
  const [start, tip] = [edgeOf(from, bend, 4), edgeOf(to, bend, 7)];
  const heading = Math.atan2(tip.y - bend.y, tip.x - bend.x);
  const [left, right] = [-0.5, 0.5].map(
    (turn) => `${tip.x - HEAD * Math.cos(heading + turn)} ${tip.y - HEAD * Math.sin(heading + turn)}`,
  );
  return `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${tip.x} ${tip.y}M${left}L${tip.x} ${tip.y}L${right}`;
}
