// Joins the link to one of the two modes, and signs in and out.

import { Controls } from "./controls.js";
import { find } from "./dom.js";
import { Link, post } from "./link.js";
import { Screen } from "./screen.js";

/** @typedef {Pick<import("./link.js").Listener, "hello" | "update">} Mode */

const mode = location.pathname.endsWith("/plain") ? plainMode() : screenMode();
const link = new Link({ ...mode, standing: showStanding, notice: showNotice });
const dialog = find("#code-dialog", HTMLDialogElement);
const code = find("#code", HTMLInputElement);
const cancel = find("#code-cancel", HTMLElement);
const again = find("#again", HTMLElement);

/** @returns {Mode} */
function screenMode() {
  const stage = find("#stage", HTMLElement);
  stage.hidden = false;
  find("#pad", HTMLElement).hidden = false;
  const screen = new Screen();
  const controls = new Controls(screen, (message) => link.send(message));
  const light = matchMedia("(prefers-color-scheme: light)");
  const settling = 80;
  let resizing = 0;
  light.addEventListener("change", () => link.send({ light: light.matches }));
  new ResizeObserver(() => {
    clearTimeout(resizing);
    resizing = setTimeout(() => link.send({ size: screen.fit() }), settling);
  }).observe(stage);
  return {
    hello: () => ({ size: screen.fit(), light: light.matches }),
    update: (update) => {
      if (update.changes) {
        screen.show(update);
        controls.setTyping(update.typing === true);
      }
    },
  };
}

/** @returns {Mode} */
function plainMode() {
  const mostLines = 1000;
  const log = find("#log", HTMLElement);
  const line = find("#line", HTMLInputElement);
  const other = find("#mode", HTMLAnchorElement);
  other.textContent = "Full screen";
  other.href = "./";
  find("#lines", HTMLElement).hidden = false;
  line.focus();
  find("#answer", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    link.send({ line: line.value });
    line.value = "";
  });

  /** @type {HTMLElement | undefined} */
  let unfinished;
  /** @param {string} text */
  function say(text) {
    for (const piece of text.split(/(\n)/).filter((each) => each !== "")) {
      unfinished ??= log.appendChild(document.createElement("p"));
      if (piece === "\n") {
        unfinished = undefined;
      } else {
        unfinished.append(piece);
      }
    }
    if (unfinished) { // only a prompt waits at the end of its line
      find("#prompt", HTMLElement).textContent = unfinished.textContent;
    }
    while (log.children.length > mostLines) {
      log.firstChild?.remove();
    }
    log.scrollTop = log.scrollHeight;
  }
  return {
    hello: () => {
      unfinished = undefined;
      return { plain: true };
    },
    update: (update) => say(update.say ?? ""),
  };
}

/** @param {import("./link.js").Standing} standing */
function showStanding(standing) {
  find("#sign-in", HTMLElement).hidden = !standing.maySignIn || standing.signedIn === true;
  find("#sign-out", HTMLElement).hidden = !standing.signedIn;
  for (const each of document.querySelectorAll(".teacher")) {
    each.toggleAttribute("hidden", !standing.teacher);
  }
  cancel.hidden = standing.needsCode === true;
  if (standing.needsCode) {
    askForCode();
  }
}

/**
 * @param {string} notice
 * @param {boolean} stopped
 */
function showNotice(notice, stopped) {
  const status = find("#status", HTMLElement);
  if (status.textContent !== notice) {
    find("#notice", HTMLElement).hidden = notice === "";
    status.textContent = notice;
  }
  again.hidden = !stopped;
  if (stopped && notice !== "") {
    again.focus();
  }
}

function askForCode() {
  find("#unencrypted", HTMLElement).hidden = isSecureContext;
  find("#code-error", HTMLElement).textContent = "";
  code.value = "";
  dialog.showModal();
}

/** Loading the page again leaves nothing of the last player on it. */
function startAfresh() {
  sessionStorage.clear();
  location.reload();
}

/** @param {SubmitEvent} event */
async function signIn(event) {
  event.preventDefault();
  const standing = await post("signin", new URLSearchParams({ code: code.value })).catch(() => undefined);
  if (standing?.signedIn) {
    startAfresh();
  } else {
    find("#code-error", HTMLElement).textContent = standing?.refusal ?? "The server cannot be reached. Try again.";
  }
}

find("#code-form", HTMLFormElement).addEventListener("submit", signIn);
find("#sign-in", HTMLElement).addEventListener("click", askForCode);
find("#sign-out", HTMLElement).addEventListener("click", () => {
  post("signout").then(startAfresh, () => showNotice("You are not signed out, as the server cannot be reached. Close the browser instead.", false));
});
cancel.addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  if (document.activeElement instanceof HTMLButtonElement) {
    document.activeElement.blur();
  }
});
again.addEventListener("click", () => {
  again.blur();
  link.connect();
});
link.connect();
