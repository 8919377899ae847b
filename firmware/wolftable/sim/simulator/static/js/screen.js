/** The OLED, dot by dot from the display's memory. */
import { byId } from "/shared/dom.js";

const WIDTH = 128;
const DOT = 5;

/** @param {string} pixels In base64: eight rows to a byte, a page at a time. Empty is dark. */
export function paintScreen(pixels) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("screen"));
  const glass = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const bytes = atob(pixels);
  glass.clearRect(0, 0, canvas.width, canvas.height);
  glass.beginPath();
  for (let index = 0; index < bytes.length; index++) {
    for (let bit = 0; bit < 8; bit++) {
      const row = 8 * Math.floor(index / WIDTH) + bit;
      if ((bytes.charCodeAt(index) >> bit) & 1)
        glass.rect((index % WIDTH) * DOT, row * DOT, DOT, DOT);
    }
  }
  Object.assign(glass, { fillStyle: "#d9f4ff", shadowColor: "#3fb6ff", shadowBlur: 2 * DOT });
  glass.fill();
}
