/** Records go to and from files. */
import { byId, input, make } from "/shared/dom.js";
import { catalogue } from "./link.js";
import { complain } from "./start.js";

export function setUpRecords() {
  byId("download").onclick = () => make("a", { href: "record", download: "" }).click();
  byId("load").onclick = byId("watch").onclick = () => input("record-file").click();
  input("record-file").onchange = load;
}

async function load() {
  const [file] = input("record-file").files ?? [];
  if (!file) return;
  try {
    const body = file.slice(0, catalogue.largestRecord + 1); // Enough to be refused.
    const answer = await fetch("record", { method: "POST", body });
    if (!answer.ok) complain(await answer.text());
  } catch {
    complain("That file could not be sent. Choose it again.");
  }
  input("record-file").value = "";
}
