// Asks for a list or a file while the server is waiting for one. It goes in a request of its own, as it may be too long for the socket.

import { find } from "./dom.js";
import { post } from "./link.js";

export class Upload {
  #dialog = find("#upload-dialog", HTMLDialogElement);
  #pasted = find("#pasted", HTMLTextAreaElement);
  #file = find("#file", HTMLInputElement);
  #error = find("#upload-error", HTMLElement);
  #isWanted = false;
  #goOn;

  /** @param {(address: string) => void} goOn Is told where the server has put what it was sent. */
  constructor(goOn) {
    this.#goOn = goOn;
    find("#upload-send", HTMLElement).addEventListener("click", () => this.#send(new Blob([this.#pasted.value])));
    find("#upload-cancel", HTMLElement).addEventListener("click", () => this.#dialog.close());
    this.#file.addEventListener("change", () => this.#send(this.#file.files?.[0] ?? new Blob()));
    this.#dialog.addEventListener("close", () => {
      this.#pasted.value = "";
      this.#error.textContent = "";
      if (this.#isWanted) {
        history.back();
      }
    });
  }

  /** @param {boolean} isWanted */
  show(isWanted) {
    const wasWanted = this.#isWanted;
    this.#isWanted = isWanted;
    if (isWanted && !wasWanted) {
      this.#dialog.showModal();
    } else if (!isWanted) {
      this.#dialog.close();
    }
  }

  /** @param {Blob} list */
  async #send(list) {
    const answer = await post("upload", list).catch(() => undefined);
    this.#file.value = "";
    if (answer?.next) {
      this.#goOn(answer.next);
    } else {
      this.#error.textContent = answer?.refusal ?? "That could not be sent. A file can have up to 5 MB.";
    }
  }
}
