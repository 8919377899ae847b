/** The table's own voice, chimes and night sounds. */
import { byId } from "./dom.js";

const DECIBELS_A_STEP = 3;
const FADE = 0.4;

/** @type {{context: AudioContext, master: GainNode, night: GainNode} | null} */
let desk = null;
/** @type {Map<string, Promise<AudioBuffer | null>>} */
const recordings = new Map();
/** @type {AudioBufferSourceNode[]} */
let speaking = [];
let hasAmbienceStarted = false;
let levels = { ambience: false, volume: 7 };

const isOn = () => byId("sound").ariaPressed === "true";

/** A browser lets a page sound only once it has been touched. */
export function setUpSound() {
  for (const touch of ["click", "keydown"]) document.addEventListener(touch, wake, true);
  byId("sound").onclick = () => {
    byId("sound").ariaPressed = String(!isOn());
    setLevels(levels);
  };
}

function wake() {
  if (!desk) {
    const context = new AudioContext();
    desk = { context, master: new GainNode(context), night: new GainNode(context, { gain: 0 }) };
    desk.night.connect(desk.master).connect(context.destination);
    setLevels(levels);
  }
  desk.context.resume();
}

/** @param {{ambience: boolean, volume: number}} wanted */
export function setLevels(wanted) {
  levels = wanted;
  if (!desk) return;
  const { context, master, night } = desk;
  master.gain.value = isOn() ? 10 ** (((levels.volume - 10) * DECIBELS_A_STEP) / 20) : 0;
  night.gain.setTargetAtTime(Number(levels.ambience), context.currentTime, FADE);
  if (levels.ambience && !hasAmbienceStarted) {
    hasAmbienceStarted = true;
    sourceOf("ambience").then((source) => {
      hasAmbienceStarted = Boolean(source); // If the server was away, the next view tries again.
      if (source) Object.assign(source, { loop: true }).connect(night);
      source?.start();
    });
  }
}

/** @param {[number, string][]} clips When each starts, and its name. They cut off the last line. */
export async function say(clips) {
  for (const source of speaking) source.stop();
  /** @type {AudioBufferSourceNode[]} */
  const line = [];
  speaking = line;
  if (!desk || !isOn()) return;
  const sources = await Promise.all(clips.map(([, name]) => sourceOf(name)));
  if (line !== speaking) return;
  const now = desk.context.currentTime;
  for (const [index, source] of sources.entries()) {
    if (!source) continue;
    source.connect(desk.master);
    source.start(now + clips[index][0]);
    line.push(source);
  }
}

/** @param {string} name */
export async function chime(name) {
  const source = isOn() ? await sourceOf(name) : null;
  if (desk) source?.connect(desk.master);
  source?.start();
}

/**
 * A sound that cannot be had is left out, since the captions say it all.
 * @param {string} name
 */
async function sourceOf(name) {
  if (!desk) return null;
  const { context } = desk;
  if (!recordings.has(name)) {
    const bytes = fetch(`/sounds/${name}`).then((response) => response.arrayBuffer());
    recordings.set(
      name,
      bytes.then((data) => context.decodeAudioData(data)).catch(() => null),
    );
  }
  const buffer = await recordings.get(name);
  if (!buffer) recordings.delete(name);
  return buffer ? new AudioBufferSourceNode(context, { buffer }) : null;
}
