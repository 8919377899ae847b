/** A phone's or a party's line to the table. It mends itself, and notices when it has gone dead. */

const PING_EVERY = 2000;
const SILENCE = 5000;
const RETRY_AFTER = 500;

/**
 * @template View
 * @typedef {object} Listener
 * @property {() => object} hello The key or the code to show, each time that the line opens.
 * @property {(view: View, events: Record<string, any>[]) => void} receive The whole view.
 * @property {(isOpen: boolean) => void} linked
 */

/** @template View */
export class Line {
  /** @type {WebSocket | null} */
  #socket = null;
  #heard = 0;
  #isWanted = true;
  #listener;

  /** @param {Listener<View>} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#check(), PING_EVERY);
    // A phone that wakes up cannot trust the socket that it went to sleep with.
    for (const name of ["online", "pageshow"]) addEventListener(name, () => this.#check());
    document.addEventListener("visibilitychange", () => this.#check());
    this.#open();
  }

  /**
   * @param {string} what
   * @param {object} [details]
   * @returns {boolean} Whether it went out.
   */
  send(what, details) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ do: what, ...details }));
    return true;
  }

  /** Closes the line until `resume`. */
  stop() {
    this.#isWanted = false;
    this.#drop();
  }

  resume() {
    this.#isWanted = true;
    this.#open();
  }

  #open() {
    if (this.#socket || !this.#isWanted) return;
    const socket = new WebSocket(`ws://${location.host}/line`);
    let view = /** @type {View} */ ({});
    this.#socket = socket;
    this.#heard = Date.now();
    socket.onopen = () => {
      this.send("hello", this.#listener.hello());
      this.#listener.linked(true);
    };
    socket.onmessage = ({ data }) => {
      const { view: changes, events } = JSON.parse(data);
      this.#heard = Date.now();
      view = { ...view, ...changes };
      const news = events.filter((/** @type {object} */ event) => !("pong" in event));
      if (Object.keys(changes).length || news.length) this.#listener.receive(view, news);
    };
    socket.onclose = () => this.#lose(RETRY_AFTER);
  }

  #check() {
    if (this.#socket && Date.now() - this.#heard > SILENCE) this.#lose(0);
    else if (!this.send("ping")) this.#open();
  }

  /** @param {number} wait */
  #lose(wait) {
    this.#drop();
    this.#listener.linked(false);
    setTimeout(() => this.#open(), wait);
  }

  #drop() {
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#socket = null;
  }
}
