// On a page of links and forms, a double click counts once, here and on the page that it opens.

import { CONTROLS, renew } from "./aim.js";

renew();
addEventListener("pageshow", ({ persisted }) => persisted && renew());

addEventListener("click", (event) => {
  const control = event.target.closest(CONTROLS);
  if (control?.hasAttribute("aria-disabled")) event.preventDefault();
  else if (control) renew();
});
