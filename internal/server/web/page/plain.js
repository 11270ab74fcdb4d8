// Plain mode: a log with real headings, and one labelled field.

import { find } from "./dom.js";

const mostLines = 1000;

/**
 * @param {import("./link.js").Send} send
 * @returns {import("./main.js").Mode}
 */
export function plainMode(send) {
  const log = find("#log", HTMLElement);
  const line = find("#line", HTMLInputElement);
  const prompt = find("#prompt", HTMLElement);
  document.body.classList.add("plain");
  find("#mode", HTMLAnchorElement).textContent = "Full screen";
  find("#mode", HTMLAnchorElement).href = "./";
  find("#skip", HTMLElement).hidden = true;
  find("#to-menu", HTMLElement).hidden = false;
  find("#lines", HTMLElement).hidden = false;
  line.focus();
  find("#answer", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    send({ line: line.value });
    line.value = "";
    line.focus();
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
      prompt.textContent = unfinished.textContent;
    }
  }

  return {
    hello: () => {
      unfinished = undefined;
      return { plain: true };
    },
    update: (update) => {
      if (update.heading) {
        log.appendChild(document.createElement("h2")).textContent = update.heading;
      }
      say(update.say ?? "");
      while (log.children.length > mostLines) {
        log.firstChild?.remove();
      }
      if (update.heading || update.say) {
        log.scrollTop = log.scrollHeight;
      }
    },
    clear: () => {
      log.replaceChildren();
      prompt.textContent = "Your answer";
      line.value = "";
    },
    focus: () => line.focus(),
  };
}
