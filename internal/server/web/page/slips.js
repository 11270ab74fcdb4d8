// The page of slips, which must not outlast its teacher's sign-in.

import { onSignOut } from "./tabs.js";

onSignOut(() => {
  document.body.replaceChildren();
  location.replace("./");
});
document.querySelector("#print")?.addEventListener("click", () => print());
