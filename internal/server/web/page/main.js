// Joins the link to one of the two modes, to the browser's history and to signing in.

import { Account, hasPass } from "./account.js";
import { Bar } from "./bar.js";
import { find } from "./dom.js";
import { fullScreen } from "./full_screen.js";
import { Link } from "./link.js";
import { Places, queryOf } from "./places.js";
import { plainMode } from "./plain.js";
import { Upload } from "./upload.js";

/**
 * One of the two ways to show a visit.
 * @typedef {object} Mode
 * @property {() => import("./link.js").Message} hello
 * @property {(update: import("./link.js").Update) => void} update
 * @property {() => void} clear Removes all that it shows.
 * @property {() => void} focus Puts the focus where keys should go.
 */

const isPlain = location.pathname.endsWith("/plain");
const again = find("#again", HTMLElement);

/** @type {import("./link.js").Send} */
const send = (message) => link.send(message);
const bar = new Bar(send);
const mode = isPlain ? plainMode(send) : fullScreen(send, bar);
const places = new Places(go);
const upload = new Upload((address) => go(places.replaceTop(address)));
/** @type {Link} */
const link = new Link({
  hello: () => ({ ...mode.hello(), window: places.current() }),
  update: show,
  standing: (standing) => account.admit(standing),
  notice: showNotice,
});
const account = new Account({ link, places, bar, mode, upload, showNotice });

/**
 * Plain mode cannot leave a question that it is asking, so it connects again instead.
 * @param {import("./link.js").Window} window
 */
function go(window) {
  if (hasPass()) {
    location.reload();
  } else if (isPlain || !link.isOpen) {
    link.connect();
  } else {
    link.send({ window });
  }
}

/** @param {import("./link.js").Update} update */
function show(update) {
  mode.update(update);
  if (update.window) {
    places.show(update.window);
    upload.show(update.window.wantsUpload === true);
    pointLinksAt(update.window);
  }
  const title = update.title ?? update.heading;
  if (title) {
    document.title = title === "Recess" ? title : `${title} · Recess`;
  }
  account.follow(update);
}

/**
 * Has the page's links lead to the same class and place as the window.
 * @param {import("./link.js").Window} window
 */
function pointLinksAt(window) {
  const address = window.trail.length > 0 ? "#" + window.trail.at(-1) : "";
  for (const id of ["#mode", "#skip"]) {
    find(id, HTMLAnchorElement).href = (isPlain ? "./" : "plain") + queryOf(window) + address;
  }
  for (const each of document.querySelectorAll("a.teacher")) {
    if (each instanceof HTMLAnchorElement) {
      each.search = queryOf(window) + (window.hidesNames ? "&names=hidden" : "&names=shown");
    }
  }
}

/**
 * @param {string} notice
 * @param {boolean} stopped
 */
function showNotice(notice, stopped) {
  const status = find("#status", HTMLElement);
  if (status.textContent !== notice) {
    find("#notice", HTMLElement).classList.toggle("shown", notice !== "");
    status.textContent = notice;
  }
  again.hidden = !stopped || notice === "";
  if (!again.hidden) {
    again.focus();
  }
}

again.addEventListener("click", () => {
  mode.focus();
  link.connect();
});
find("#to-menu", HTMLElement).addEventListener("click", () => {
  history.pushState(null, "", "#/");
  mode.focus();
  link.connect();
});
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    if (!document.querySelector("dialog[open]")) {
      mode.focus();
    }
  });
}

// An iPad's keyboard covers the page rather than making it smaller.
visualViewport?.addEventListener("resize", () => {
  const isZoomed = visualViewport !== null && visualViewport.scale > 1.01;
  document.body.classList.toggle("zoomed", isZoomed);
  if (visualViewport && !isZoomed) {
    document.body.style.height = `${visualViewport.height}px`;
    scrollTo(0, 0);
  }
});

if (navigator.cookieEnabled) {
  account.start();
} else {
  showNotice("Recess needs cookies, to know who you are. Allow them for this site, and load the page again.", false);
}
