/** The line to the server, which mends itself. */
import { toast } from "/shared/dom.js";

/** @import { Catalogue, TableEvent, View } from "./types.js" */

/** @type {Catalogue} */
export const catalogue = await (await fetch("catalogue")).json();

/** @type {WebSocket | undefined} */
let socket;

/** @param {(changes: Partial<View>, events: TableEvent[], isFresh: boolean) => void} receive */
export function connect(receive) {
  let isFresh = true;
  socket = new WebSocket(`ws://${location.host}/table`);
  socket.onopen = () => toast("");
  socket.onmessage = ({ data }) => {
    const { view, events } = JSON.parse(data);
    receive(view, events, isFresh);
    isFresh = false;
  };
  socket.onclose = () => {
    toast("The simulator does not answer. Is it still running? Trying again…", true);
    setTimeout(connect, 1000, receive);
  };
}

/**
 * @param {string} what
 * @param {object} details
 */
export function order(what, details) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: what, ...details }));
}

/** @param {string} text An act, as `wolftable rehearse --acts` takes it. */
export const act = (text) => order("act", { act: text });
