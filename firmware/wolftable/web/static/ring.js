/** Spacing seats round a table. */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box A box about its middle. */

const SAMPLES = 720;

/**
 * Points on a rounded ring, evenly spaced by the room that a seat takes in that direction.
 * @param {Point} ring Its half width and half height.
 * @param {{width: number, height: number}} seat
 * @param {number} count
 * @param {number} squareness
 */
export function round(ring, seat, count, squareness) {
  const points = Array.from({ length: SAMPLES + 1 }, (_, index) => {
    const angle = Math.PI / 2 + (2 * Math.PI * index) / SAMPLES;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const reach = (Math.abs(cos) ** squareness + Math.abs(sin) ** squareness) ** (-1 / squareness);
    return { x: ring.x * reach * cos, y: ring.y * reach * sin };
  });
  let total = 0;
  const along = points.map((point, index) => {
    const last = points[Math.max(0, index - 1)];
    total += Math.max(
      Math.abs(point.x - last.x) / seat.width,
      Math.abs(point.y - last.y) / seat.height,
    );
    return total;
  });
  return Array.from({ length: count }, (_, index) => {
    return points[along.findIndex((way) => way >= (total * index) / count)];
  });
}

/**
 * @param {Box[]} boxes
 * @param {number} gap
 */
export function areApart(boxes, gap) {
  return boxes.every((one, index) =>
    boxes
      .slice(index + 1)
      .every(
        (other) =>
          Math.abs(one.x - other.x) >= (one.width + other.width) / 2 + gap ||
          Math.abs(one.y - other.y) >= (one.height + other.height) / 2 + gap,
      ),
  );
}
