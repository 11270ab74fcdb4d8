// The connection to the server, which comes back by itself.

/**
 * What the page sends. See message.go.
 * @typedef {object} Message
 * @property {[number, number]} [size] Columns and rows.
 * @property {boolean} [light]
 * @property {string} [place]
 * @property {boolean} [plain]
 * @property {string} [key]
 * @property {string} [text]
 * @property {string} [paste]
 * @property {[number, number]} [tap]
 * @property {number} [wheel]
 * @property {string} [line]
 * @property {boolean} [ping]
 */

/**
 * Cells in one style. A colour is -1 for none. With a width, the text is one character of so many cells.
 * @typedef {[foreground: number, background: number, marks: number, text: string, width?: number]} Run
 * @typedef {[row: number, column: number, clearsRest: number, ...runs: Run[]]} Change
 */

/**
 * What the server sends. See encode.go and socket.go.
 * @typedef {object} Update
 * @property {[number, number]} [size] Set if the screen is to be drawn afresh.
 * @property {Change[]} [changes]
 * @property {boolean} [mouse]
 * @property {boolean} [typing]
 * @property {string} [say] Plain mode's text.
 * @property {{key: string, label: string}[]} [actions] All that the screen offers, sent whenever that changes.
 * @property {string} [place] Where to come back to.
 * @property {boolean} [signedIn] Set when somebody has signed in from the game's own menu.
 * @property {string} [ended]
 * @property {boolean} [again]
 */

/**
 * How the browser stands with the server. See signin.go.
 * @typedef {object} Standing
 * @property {string} version
 * @property {string} [refusal]
 * @property {boolean} [needsCode]
 * @property {boolean} [maySignIn]
 * @property {boolean} [signedIn]
 * @property {boolean} [teacher]
 */

/**
 * @typedef {object} Listener
 * @property {() => Message} hello
 * @property {(update: Update) => void} update
 * @property {(standing: Standing) => void} standing
 * @property {(notice: string, stopped: boolean) => void} notice An empty notice means that all is well.
 */

const reconnecting = "Reconnecting… Your game is kept.";
const firstWait = 250;
const longestWait = 4000;
const pingEvery = 25000;
const answerWithin = 5000;

/**
 * @param {string} path
 * @param {URLSearchParams} [body]
 * @returns {Promise<Standing>}
 */
export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body, signal: AbortSignal.timeout(2 * answerWithin) });
  return response.json();
}

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #listener;
  #version = "";
  #wait = firstWait;
  #retry = 0;
  #silence = 0;
  /** Counts the tries, so that one which has been overtaken does nothing. */
  #tries = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#ping(), pingEvery);
    document.addEventListener("visibilitychange", () => this.#ping());
    window.addEventListener("online", () => this.#ping());
  }

  /** @param {Message} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(message));
    }
  }

  async connect() {
    this.#drop();
    const attempt = ++this.#tries;
    const standing = await post("enter").catch(() => undefined);
    if (attempt !== this.#tries) {
      return;
    }
    if (!standing) {
      this.#tryLater();
      return;
    }
    if (this.#version !== "" && standing.version !== this.#version) {
      location.reload();
      return;
    }
    this.#version = standing.version;
    this.#listener.standing(standing);
    if (standing.refusal || standing.needsCode) {
      this.#listener.notice(standing.refusal ?? "", true);
    } else {
      this.#open();
    }
  }

  #open() {
    const address = new URL("play", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#expectAnswer(2 * answerWithin);
    socket.onopen = () => this.send({ ...this.#listener.hello(), place: sessionStorage.getItem("place") ?? "" });
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#tryLater();
  }

  /** @param {Update} update */
  #receive(update) {
    clearTimeout(this.#silence);
    if (update.ended !== undefined) {
      this.#end(update.ended, update.again === true);
      return;
    }
    if (update.place !== undefined) {
      sessionStorage.setItem("place", update.place);
    }
    if (update.signedIn) {
      post("enter").then(this.#listener.standing, () => undefined);
    }
    this.#wait = firstWait;
    this.#listener.notice("", false);
    this.#listener.update(update);
  }

  /**
   * @param {string} reason
   * @param {boolean} again
   */
  #end(reason, again) {
    if (again) {
      this.#tryLater(reason);
      return;
    }
    this.#drop();
    this.#listener.notice(reason, true);
  }

  /** @param {string} [reason] */
  #tryLater(reason) {
    this.#drop();
    this.#listener.notice(reason ? `${reason} Reconnecting…` : reconnecting, false);
    // A whole class is cut off at once, and should not all come back at once.
    this.#retry = setTimeout(() => this.connect(), this.#wait * (1 + Math.random()));
    this.#wait = Math.min(2 * this.#wait, longestWait);
  }

  /** A device that has slept can hold a connection that the server has long since dropped. */
  #ping() {
    if (this.#socket?.readyState === WebSocket.OPEN && !document.hidden) {
      this.send({ ping: true });
      this.#expectAnswer(answerWithin);
    }
  }

  /** @param {number} within */
  #expectAnswer(within) {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.#tryLater(), within);
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
  }
}
