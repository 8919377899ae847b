/** Who points at whom, drawn across the table. */
import { arrowBetween } from "/shared/arrows.js";
import { byId } from "/shared/dom.js";
import { boxOf } from "./layout.js";
import { plateOf } from "./table.js";

/**
 * @param {string[][]} pairs
 * @param {number | null} you
 */
export function drawArrows(pairs, you) {
  const stage = byId("stage");
  if (!stage.clientWidth) return;
  const obstacles = [...stage.querySelectorAll(".pod, .housing")].map((each) => boxOf(each, stage));
  const arrows = pairs.map(([from, to]) => {
    const [source, target] = [from, to].map((place) => boxOf(plateOf(place), stage));
    const path = arrowBetween(source, target, boxOf(stage, stage), obstacles);
    path.classList.toggle("mine", from === String(you));
    return path;
  });
  byId("arrows").replaceChildren(...arrows);
}
