// The browser's history has an entry for the menu, and one for each screen that is open above it.
// So Back leaves a screen as esc does, Forward opens it again, and any entry can be a bookmark.

/** @typedef {import("./link.js").Window} Window */

/**
 * What an entry of the history holds.
 * @typedef {object} Entry
 * @property {string[]} trail
 * @property {string} who Whose trail it is.
 */

const storageKey = "window";

/**
 * Counts the addresses with which two trails begin alike.
 * @param {string[]} one
 * @param {string[]} other
 */
function sharedLength(one, other) {
  let length = 0;
  while (length < Math.min(one.length, other.length) && one[length] === other[length]) {
    length++;
  }
  return length;
}

/**
 * Uses the tab's storage, which a browser may have blocked. Only the cursor and a form's values are then lost in a reload.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/**
 * Returns the part of an address that names a teacher's class. It is empty for anybody else's window.
 * @param {Window | undefined} window
 */
export function queryOf(window) {
  return window?.class ? `?class=${window.class}` : "";
}

export class Places {
  #who = "";
  /**
   * Where the server last said that the window is, and for whom.
   * @type {{who: string, window: Window} | null}
   */
  #latest = JSON.parse(withStorage((storage) => storage.getItem(storageKey)) ?? "null");
  /** Whether the page has asked the history to go back, and is waiting for it. */
  #isRewinding = false;

  /** @param {(window: Window) => void} go Is called when the player has gone Back or Forward, or changed the address. */
  constructor(go) {
    window.addEventListener("popstate", () => {
      if (this.#isRewinding) {
        this.#isRewinding = false;
        this.#mirror();
      } else {
        go({ trail: this.#wanted() ?? [], hidesNames: this.#latest?.window.hidesNames });
      }
    });
  }

  /** Returns where to come back to, or undefined for the player's usual start. */
  current() {
    const trail = this.#wanted();
    const latest = this.#latest?.who === this.#who ? this.#latest.window : undefined;
    if (trail === undefined) {
      return undefined;
    }
    return JSON.stringify(latest?.trail) === JSON.stringify(trail) ? latest : { trail, hidesNames: latest?.hidesNames };
  }

  /**
   * Says who is playing, before a connection.
   * @param {string} who
   */
  belongTo(who) {
    this.#who = who;
  }

  /**
   * Keeps the place for a player who has become somebody else without leaving it, as by a return code.
   * @param {string} who
   */
  handTo(who) {
    this.#who = who;
    if (this.#latest) {
      this.show(this.#latest.window);
    }
  }

  /** @param {Window} window Is where the server says that the window is. */
  show(window) {
    this.#latest = { who: this.#who, window };
    withStorage((storage) => storage.setItem(storageKey, JSON.stringify(this.#latest)));
    this.#mirror();
  }

  /**
   * Puts another address in place of the one that is shown, and returns the window to go to.
   * @param {string} address
   * @returns {Window}
   */
  replaceTop(address) {
    const trail = [...(this.#wanted() ?? []).slice(0, -1), address];
    this.#write("replaceState", trail);
    return { trail, hidesNames: this.#latest?.window.hidesNames };
  }

  /** Leaves nothing of the last player in the address or in storage. */
  forget() {
    this.#latest = null;
    withStorage((storage) => storage.clear());
    history.replaceState(null, "", location.pathname);
  }

  /** Returns the trail that the history or else the address asks for. Somebody else's entry asks for none. */
  #wanted() {
    /** @type {Entry | null} */
    const entry = history.state;
    if (entry) {
      return entry.who === this.#who ? entry.trail : undefined;
    }
    return location.hash.length > 1 ? [location.hash.slice(1)] : undefined;
  }

  /** Makes the history match the server's trail. */
  #mirror() {
    if (this.#isRewinding || !this.#latest) {
      return;
    }
    const trail = this.#latest.window.trail;
    if (!history.state) {
      this.#write("replaceState", []);
    }
    /** @type {Entry} */
    const entry = history.state;
    const shared = sharedLength(entry.trail, trail);
    const kept = Math.min(shared + 1, trail.length);
    if (entry.trail.length > kept) {
      this.#isRewinding = true;
      history.go(kept - entry.trail.length);
      return;
    }
    if (entry.trail.length > shared || entry.who !== this.#who || location.search !== queryOf(this.#latest.window)) {
      this.#write("replaceState", trail.slice(0, entry.trail.length));
    }
    for (let length = entry.trail.length + 1; length <= trail.length; length++) {
      this.#write("pushState", trail.slice(0, length));
    }
  }

  /**
   * @param {"pushState" | "replaceState"} how
   * @param {string[]} trail
   */
  #write(how, trail) {
    const address = location.pathname + queryOf(this.#latest?.window) + (trail.length > 0 ? "#" + trail.at(-1) : "");
    history[how]({ trail, who: this.#who }, "", address);
  }
}
