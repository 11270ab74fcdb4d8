// Names the oldest browsers that work, in one that is older still. Any browser can read this file.

if (typeof HTMLDialogElement === "undefined" || !("at" in Array.prototype)) {
  document.body.className = "trouble";
  document.body.textContent = "This browser is too old for Recess. It needs Safari 15.4, Chrome 92 or Firefox 98, or a later one.";
}
