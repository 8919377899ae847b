/** The arrows that show who points at whom across a table. */

/** @import { Box, Point } from "./ring.js" */
/** @typedef {{start: Point, bend: Point, tip: Point}} Curve */

const HEAD = 13;
const SHORTEST = 45;
const SAMPLES = 24;
/** How far an arrow may bow, by its length. The first is to its own left, so two can meet. */
const BOWS = [0.14, 0.3, -0.3, 0.5, -0.5, 0.75, -0.75, 1, -1];

/**
 * The arrow that crosses least of the obstacles, and stays on the table.
 * @param {Box} from
 * @param {Box} to
 * @param {Box} table
 * @param {Box[]} obstacles
 */
export function arrowBetween(from, to, table, obstacles) {
  const ways = BOWS.map((bow, order) => {
    const bend = {
      x: (from.x + to.x) / 2 + (to.y - from.y) * bow,
      y: (from.y + to.y) / 2 - (to.x - from.x) * bow,
    };
    const curve = { start: edgeOf(from, bend, 4), bend, tip: edgeOf(to, bend, 8) };
    const blocked = pointsOn(curve).filter(
      (point) => !isIn(table, point) || obstacles.some((box) => isIn(box, point)),
    );
    const isStub = Math.hypot(curve.tip.x - curve.start.x, curve.tip.y - curve.start.y) < SHORTEST;
    return { curve, cost: blocked.length + order / 2 + (isStub ? SAMPLES / 4 : 0) };
  });
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", outline(ways.sort((one, other) => one.cost - other.cost)[0].curve));
  return path;
}

/** @param {Curve} curve */
function pointsOn({ start, bend, tip }) {
  return Array.from({ length: SAMPLES }, (_, index) => {
    const way = index / SAMPLES;
    const [first, second, third] = [(1 - way) ** 2, 2 * way * (1 - way), way ** 2];
    return {
      x: first * start.x + second * bend.x + third * tip.x,
      y: first * start.y + second * bend.y + third * tip.y,
    };
  });
}

/** @type {(box: Box, point: Point) => boolean} */
const isIn = (box, { x, y }) =>
  Math.abs(x - box.x) < box.width / 2 && Math.abs(y - box.y) < box.height / 2;

/** @param {Curve} curve */
function outline({ start, bend, tip }) {
  const heading = Math.atan2(tip.y - bend.y, tip.x - bend.x);
  const [left, right] = [heading - 0.5, heading + 0.5].map(
    (angle) => `${tip.x - HEAD * Math.cos(angle)} ${tip.y - HEAD * Math.sin(angle)}`,
  );
  const end = `${tip.x} ${tip.y}`;
  return `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end}M${left}L${end}L${right}`;
}

/**
 * Where the way from a box's middle to a point leaves the box, and a margin round it.
 * @param {Box} box
 * @param {Point} towards
 * @param {number} margin
 * @returns {Point}
 */
function edgeOf(box, towards, margin) {
  const [x, y] = [towards.x - box.x, towards.y - box.y];
  const share = Math.min(
    (box.width / 2 + margin) / Math.abs(x),
    (box.height / 2 + margin) / Math.abs(y),
  );
  return { x: box.x + x * share, y: box.y + y * share };
}
