// Keeps a player's names and codes out of the browser's other tabs, and out of the pages that Back brings up.

const channel = new BroadcastChannel("recess");

export function announceSignOut() {
  channel.postMessage("signed out");
}

/** @param {() => void} forget */
export function onSignOut(forget) {
  channel.addEventListener("message", forget);
}

// A browser can keep a page whole when it is left, and show it again without asking the server.
window.addEventListener("pagehide", () => {
  document.body.hidden = true;
});
window.addEventListener("pageshow", (event) => {
  if (event.persisted) {
    location.reload();
  }
});
