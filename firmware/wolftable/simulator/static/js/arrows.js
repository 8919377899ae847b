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
  const arrows = pairs.map(([from, to]) => {
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("d", arrow(boxOf(plateOf(from), stage), boxOf(plateOf(to), stage), boxOf(stage, stage)));
    path.classList.toggle("mine", from === String(you));
    return path;
  });
  byId("arrows").replaceChildren(...arrows);
}

/**
 * It bows to its own left, so that two players can point at each other.
 * @param {Box} from
 * @param {Box} to
 * @param {Point} middle Neighbours reach each other by way of it, so that there is room for a line.
 */
function arrow(from, to, middle) {
  const half = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const closeness = Math.max(0, 1 - Math.hypot(to.x - from.x, to.y - from.y) / (3.2 * from.width));
  const pull = (closeness * 2.6 * from.width) / Math.max(from.width, Math.hypot(middle.x - half.x, middle.y - half.y));
  const bend = {
    x: half.x + (to.y - from.y) * 0.14 + (middle.x - half.x) * pull,
    y: half.y - (to.x - from.x) * 0.14 + (middle.y - half.y) * pull,
  };
  const [start, tip] = [edgeOf(from, bend, 4), edgeOf(to, bend, 7)];
  const heading = Math.atan2(tip.y - bend.y, tip.x - bend.x);
  const [left, right] = [-0.5, 0.5].map(
    (turn) => `${tip.x - HEAD * Math.cos(heading + turn)} ${tip.y - HEAD * Math.sin(heading + turn)}`,
  );
  return `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${tip.x} ${tip.y}M${left}L${tip.x} ${tip.y}L${right}`;
}
