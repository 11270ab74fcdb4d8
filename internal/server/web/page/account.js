// Signs in and out, so that a shared computer keeps nothing of whoever used it last.

import { find } from "./dom.js";
import { post } from "./link.js";
import { announceSignOut, onSignOut } from "./tabs.js";

/**
 * @typedef {object} Parts
 * @property {import("./link.js").Link} link
 * @property {import("./places.js").Places} places
 * @property {import("./bar.js").Bar} bar
 * @property {import("./main.js").Mode} mode
 * @property {import("./upload.js").Upload} upload
 * @property {import("./link.js").Listener["notice"]} showNotice
 */

export class Account {
  #dialog = find("#code-dialog", HTMLDialogElement);
  #code = find("#code", HTMLInputElement);
  #cancel = find("#code-cancel", HTMLElement);
  #parts;
  #who = "";
  /** Whether somebody has signed out, and the next player has not been asked who they are. */
  #mustAsk = false;
  #needsCode = false;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    const forgetDialog = find("#forget-dialog", HTMLDialogElement);
    find("#code-form", HTMLFormElement).addEventListener("submit", (event) => this.#signIn(event));
    find("#sign-in", HTMLElement).addEventListener("click", () => this.#askForCode());
    find("#sign-out", HTMLElement).addEventListener("click", () => this.#leave("signout"));
    find("#forget", HTMLElement).addEventListener("click", () => forgetDialog.showModal());
    find("#forget-no", HTMLElement).addEventListener("click", () => forgetDialog.close());
    find("#forget-yes", HTMLElement).addEventListener("click", () => this.#leave("forget"));
    this.#cancel.addEventListener("click", () => this.#dialog.close());
    this.#dialog.addEventListener("close", () => {
      if (this.#needsCode) {
        this.#askForCode();
      } else if (!parts.link.isOpen) {
        parts.link.connect();
      }
    });
    onSignOut(() => {
      parts.link.drop();
      parts.showNotice("You have signed out.", true);
      this.#forgetPlayer();
    });
  }

  /**
   * Reports whether the browser may go on and play. If it may not, this asks for a code where one would help.
   * @param {import("./link.js").Standing} standing
   */
  admit(standing) {
    const isSomebodyElse = !standing.refusal && this.#who !== "" && standing.who !== this.#who;
    if (isSomebodyElse) {
      this.#parts.mode.clear();
    }
    this.#showStanding(standing);
    this.#parts.places.belongTo(this.#who);
    const asks = this.#needsCode || (this.#mustAsk && standing.guest === true);
    this.#mustAsk = false;
    if (asks) {
      this.#askForCode();
    }
    return !asks && !standing.refusal;
  }

  /**
   * Follows a change of player that was made on the socket.
   * @param {import("./link.js").Update} update
   */
  async follow(update) {
    if (update.signedOut) {
      this.#forgetPlayer();
      announceSignOut();
    }
    // If the server cannot be reached, the next connection brings the standing.
    if (update.returnCode) {
      await post("return", { code: update.returnCode }).catch(() => undefined);
    }
    const standing = update.signedIn || update.returnCode ? await post("enter").catch(() => undefined) : undefined;
    if (standing) {
      this.#showStanding(standing);
      this.#parts.places.handTo(this.#who);
    }
  }

  /** @param {Partial<import("./link.js").Standing>} standing */
  #showStanding(standing) {
    this.#who = standing.who ?? "";
    this.#needsCode = standing.needsCode === true;
    this.#cancel.hidden = this.#needsCode;
    find("#sign-in", HTMLElement).hidden = !standing.maySignIn || standing.signedIn === true;
    find("#sign-out", HTMLElement).hidden = !standing.signedIn;
    find("#forget", HTMLElement).hidden = !standing.guest;
    for (const each of document.querySelectorAll(".teacher")) {
      each.toggleAttribute("hidden", !standing.teacher);
    }
    this.#parts.bar.layOut();
  }

  #forgetPlayer() {
    this.#mustAsk = true;
    this.#parts.mode.clear();
    this.#parts.upload.show(false);
    this.#parts.places.forget();
    this.#showStanding({});
    find("#copied", HTMLTextAreaElement).value = "";
    document.title = "Recess";
  }

  #askForCode() {
    find("#unencrypted", HTMLElement).hidden = isSecureContext;
    find("#code-error", HTMLElement).textContent = "";
    this.#code.value = "";
    if (!this.#dialog.open) {
      this.#dialog.showModal();
    }
  }

  /** @param {SubmitEvent} event */
  async #signIn(event) {
    event.preventDefault();
    const standing = await post("signin", { code: this.#code.value }).catch(() => undefined);
    if (standing?.signedIn) {
      this.#code.value = "";
      location.reload();
    } else {
      find("#code-error", HTMLElement).textContent = standing?.refusal ?? "The server cannot be reached. Try again.";
    }
  }

  /** @param {"signout" | "forget"} how */
  async #leave(how) {
    if (await post(how).catch(() => undefined)) {
      this.#forgetPlayer();
      announceSignOut();
      location.reload();
    } else {
      this.#parts.showNotice("You are not signed out, as the server cannot be reached. Close the browser instead.", false);
    }
  }
}
