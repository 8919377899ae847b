/** "Tell the bots": a sheet for saying what they cannot hear. It shows nothing of the card. */

import { byId, make, toast } from "/shared/dom.js";
import { fill } from "./parts.js";
import { Sentence } from "./sentence.js";
import { order } from "./table.js";

/** @import { Tell, View } from "./view.js" */

/** @type {Tell | null} */
let tell = null;
/** @type {Sentence[]} It outlasts a closed sheet and a refusal. */
let draft = [];
let moment = "";
let openedAt = 0;

const TITLE = "Tell the bots";
/** Milliseconds. The second half of a double tap must not tell a wolf's truth. */
const DEAF = 500;

/**
 * It acts on the click, which would otherwise fall on whatever the sheet covers or uncovers.
 * @param {string} className
 * @param {() => void} onclick
 * @param {string} text
 */
const button = (className, onclick, text) => make("button", { className, onclick }, text);

const lines = make("div", { className: "lines" });
const more = button("more", addSentence, "+ Add a sentence");
const send = button("primary big", () => say({ remarks: draft.map((it) => it.remark) }), "Say it");
const sheet = make(
  "dialog",
  { id: "tell", ariaLabel: TITLE, onchange: drawDraft },
  make("h2", {}, TITLE),
  make("small", {}, "They cannot hear you. Everybody will read this on the table's screen."),
  button("truth", tellTheTruth, "Tell the truth: my card and my night"),
  make("span", { className: "label" }, "Or say this, true or not"),
  lines,
  make(
    "div",
    { className: "row" },
    button("big", () => sheet.close(), "Close"),
    send,
  ),
);
document.body.append(sheet);

/** @param {View} view It closes by itself when there is something new to do. */
export function drawTalk(view) {
  const [before, now] = [tell, [view.stage, view.ask?.id].join()];
  tell = view.tell ?? null;
  if (before && tell && tell.said > before.said) toast("Said. It is on the table's screen.");
  if (JSON.stringify(tell) !== JSON.stringify(before)) draft = [];
  if (sheet.open && (now !== moment || !draft.length)) sheet.close();
  moment = now;
  fill(byId("talk"), Boolean(tell), () => (tell ? [button("", open, TITLE)] : []));
}

function open() {
  if (draft.length) drawDraft();
  else addSentence();
  sheet.showModal();
  openedAt = performance.now();
}

function addSentence() {
  if (!tell) return;
  draft.push(new Sentence(tell, draft.length === 0));
  lines.replaceChildren(...draft.map((it) => it.element), more);
  drawDraft();
  more.scrollIntoView({ block: "nearest" });
}

function drawDraft() {
  for (const dropped of draft.filter((it) => it.isDropped)) dropped.element.remove();
  draft = draft.filter((it) => !it.isDropped);
  send.disabled = draft.some((it) => !it.remark);
  more.hidden = draft.length === tell?.most;
}

function tellTheTruth() {
  if (performance.now() - openedAt > DEAF) say({ truth: true });
}

/** @param {object} what */
function say(what) {
  order("say", what);
  sheet.close();
}
