/** The drawer for builders. */
import { byId, input, offer, select, write } from "/shared/dom.js";
import { mendable } from "./hint.js";
import { act, catalogue, order } from "./link.js";

/** @import { Fault, View } from "./types.js" */

/** @type {Fault[]} */
let faults = [];

export function setUpWorkshop() {
  offer(
    select("speed"),
    catalogue.speeds.map((speed) => [speed, speedName(speed)]),
  );
  byId("open-workshop").onclick = () => open(true);
  byId("close-workshop").onclick = () => open(false);
  byId("workshop").onkeydown = (event) => {
    if (event.key === "Escape") open(false);
  };
  input("see-all").onchange = () => order("see-all", { on: input("see-all").checked });
  select("sit").onchange = () => order("sit", { seat: Number(select("sit").value) || null });
  select("speed").onchange = () => order("speed", { speed: Number(select("speed").value) });
  select("fault").onchange = showFault;
  byId("plug").onclick = () => act("fault power-cut");
  byId("break").onclick = () => {
    const part = select("part").value;
    act(`fault ${select("fault").value}${part && `:${part}`}`);
  };
}

/** @param {number} speed */
function speedName(speed) {
  if (speed === catalogue.speeds.at(-1)) return "Flat out";
  return { 0: "Stopped", 1: "Real time" }[speed] ?? `×${speed}`;
}

/** @param {boolean} isOpen */
function open(isOpen) {
  byId("workshop").hidden = !isOpen;
  byId("open-workshop").ariaExpanded = String(isOpen);
  byId(isOpen ? "close-workshop" : "open-workshop").focus();
}

/** @param {View} view */
export function showWorkshop({ workshop, table, record }) {
  input("see-all").checked = workshop.seesAll;
  input("see-all").disabled = table.you === null;
  input("download").disabled = !record;
  select("speed").value = String(workshop.speed);
  select("sit").disabled = !workshop.seesAll || !table.bots;
  /** @type {[number, string][]} */
  const seats = table.seats.map(({ seat, pod, name }) => [seat, `${pod}: ${name}`]);
  offer(select("sit"), [...seats, [0, "None: only watch"]], String(table.you ?? 0));
  if (faults !== catalogue.builds[table.build].faults) {
    faults = catalogue.builds[table.build].faults;
    offer(
      select("fault"),
      faults.map(({ name }) => [name, name]),
    );
    showFault();
  }
  byId("faults").replaceChildren(...workshop.faults.map((name) => mendable(name, name)));
}

function showFault() {
  const { about, part, numbers } = faults[select("fault").selectedIndex];
  write(byId("fault-about"), about);
  write(byId("part-name"), part[0].toUpperCase() + part.slice(1));
  byId("part-label").hidden = numbers.length < 2;
  offer(
    select("part"),
    numbers.map((number) => [number, String(number || "table")]),
  );
}

/** @param {View} view */
export function showTraffic({ traffic }) {
  const totals = Object.entries(traffic?.totals ?? {}).map(
    ([bus, [transfers, bytes]]) =>
      `${bus.padEnd(7)}${String(transfers).padStart(9)} transfers${String(bytes).padStart(10)} bytes`,
  );
  const hidden = ["The buses carry every secret.", "See every card to watch them."];
  write(byId("traffic"), (traffic ? [...totals, "", ...traffic.latest] : hidden).join("\n"));
}
