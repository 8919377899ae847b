/**
 * Keeps the screen on by playing a black, silent video, since plain HTTP has no Wake Lock API.
 *
 * Safari counts a video only if it has a sound track, is not muted and has no `loop`. Chrome
 * counts a small one only if it has a sound track and is not muted. Both need a gesture.
 */

import { byId } from "./dom.js";

const REWIND_AFTER = 2;

export function keepAwake() {
  const video = /** @type {HTMLVideoElement} */ (byId("wake"));

  function play() {
    if (!video.src) video.src = "/wake.mp4";
    if (video.paused) video.play().catch(() => {}); // The next gesture tries again.
  }

  video.ontimeupdate = () => {
    if (video.currentTime > REWIND_AFTER) video.currentTime = 0;
  };
  video.onended = play;
  for (const name of ["touchend", "click", "keydown"]) addEventListener(name, play, true);
  // A phone that has been put away shows no player on its lock screen.
  document.addEventListener("visibilitychange", () => (document.hidden ? video.pause() : play()));
}
