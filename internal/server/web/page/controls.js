// Keys, taps, the buttons on the screen and the device's own keyboard.

import { find } from "./dom.js";

/** @typedef {(message: import("./link.js").Message) => void} Send */

const namedKeys = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Escape", "Tab", "Backspace", "Delete", "Home", "End", "PageUp", "PageDown"];

/** The hidden field always holds this, as a phone's keyboard sends nothing for a backspace with nothing to erase. */
const filler = "  ";

/**
 * Reports whether a key is the browser's: a shortcut, shift+tab out to the page's links, or one that works those.
 * @param {KeyboardEvent} event
 */
function isBrowsers(event) {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const onControl = event.target instanceof Element && event.target.closest("a, button") !== null;
  return isShortcut || event.isComposing || document.querySelector("dialog[open]") !== null ||
    (event.key === "Tab" && event.shiftKey) || (onControl && ["Enter", " ", "Tab"].includes(event.key));
}

export class Controls {
  #field = find("#typing", HTMLInputElement);
  /** What the field held when the server was last told of it. */
  #told = filler;
  #isTyping = false;
  #send;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {Send} send
   */
  constructor(screen, send) {
    this.#send = send;
    this.#resetField();
    window.addEventListener("keydown", (event) => this.#press(event));
    window.addEventListener("paste", (event) => this.#paste(event));
    this.#field.addEventListener("input", (event) => this.#fieldChanged(event));
    this.#field.addEventListener("compositionend", () => this.#resetField());
    this.#listenToStage(screen);
    this.#listenToPad();
  }

  /**
   * Raises the device's keyboard for a text field, and puts it away afterwards.
   * @param {boolean} isTyping
   */
  setTyping(isTyping) {
    if (isTyping && !this.#isTyping) {
      this.#field.focus();
    } else if (!isTyping && this.#isTyping) {
      this.#field.blur();
    }
    this.#isTyping = isTyping;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (isBrowsers(event)) {
      return;
    }
    if (namedKeys.includes(event.key)) {
      event.preventDefault();
      this.#send({ key: event.key });
    } else if ([...event.key].length === 1 && event.target !== this.#field) {
      event.preventDefault();
      this.#send({ text: event.key });
    }
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const farPastTheLimit = 600;
    if (document.querySelector("dialog[open]") === null) {
      event.preventDefault();
      this.#send({ paste: event.clipboardData?.getData("text").slice(0, farPastTheLimit) });
    }
  }

  /**
   * A device's keyboard may rewrite a whole word as it is composed, so this sends the difference.
   * @param {Event} event
   */
  #fieldChanged(event) {
    const before = [...this.#told];
    const after = [...this.#field.value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) {
      same++;
    }
    before.slice(same).forEach(() => this.#send({ key: "Backspace" }));
    if (after.length > same) {
      this.#send({ text: after.slice(same).join("") });
    }
    this.#told = this.#field.value;
    if (!(event instanceof InputEvent && event.isComposing)) {
      this.#resetField();
    }
  }

  #resetField() {
    this.#field.value = filler;
    this.#told = filler;
  }

  /** @param {import("./screen.js").Screen} screen */
  #listenToStage(screen) {
    const stage = find("#stage", HTMLElement);
    const notch = 60;
    let turned = 0;
    stage.addEventListener("click", (event) => {
      this.#send({ tap: screen.cellAt(event) });
      if (this.#isTyping) { // some devices raise their keyboard only for a tap
        this.#field.blur();
        this.#field.focus();
      }
    });
    stage.addEventListener("wheel", (event) => {
      turned += event.ctrlKey ? 0 : event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : notch);
      if (Math.abs(turned) >= notch) {
        this.#send({ wheel: Math.sign(turned) });
        turned = 0;
      }
    }, { passive: true });
  }

  #listenToPad() {
    const pad = find("#pad", HTMLElement);
    // A button must not take the focus, or it would put the keyboard away and keep the next enter for itself.
    pad.addEventListener("mousedown", (event) => event.preventDefault());
    for (const button of pad.querySelectorAll("button[data-key]")) {
      button.addEventListener("click", () => this.#send({ key: button.getAttribute("data-key") ?? "" }));
    }
    find("#keyboard", HTMLElement).addEventListener("click", () => {
      if (document.activeElement === this.#field) {
        this.#field.blur();
      } else {
        this.#field.focus();
      }
    });
  }
}
