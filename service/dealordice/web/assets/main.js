// @ts-check
// Shows the page that the address names, and again whenever that changes.

import { languageEvents, startLanguage } from "./i18n/language.js";
import { holdControls, pause } from "./live/guard.js";
import { RETRY_DELAY_MS } from "./live/timing.js";
import { findRoute } from "./routes.js";
import { button, h, show } from "./ui/dom.js";
import { topBar } from "./ui/frame.js";

/** @typedef {Error & { retryable?: boolean }} Problem */
/** @typedef {{ page: (parameters: object, signal: AbortSignal) => unknown, parameters: object }} Route */

/** @type {AbortController | undefined} */
let leaving;

async function route() {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = "Deal or Dice";
  holdControls("loading", true); // The old page stays on screen until the new one has been fetched.
  let parts;
  try {
    const { page, parameters } = /** @type {Route} */ (findRoute(location.hash));
    parts = await page(parameters, signal);
  } catch (error) {
    const problem = /** @type {Problem} */ (error);
    parts = failurePage(problem);
    if (problem.retryable) setTimeout(() => signal.aborted || route(), RETRY_DELAY_MS);
  }
  if (signal.aborted) return;
  show(document.body, parts);
  scrollTo(0, 0);
  pause();
  holdControls("loading", false);
  /** @type {HTMLElement | null} */ (document.querySelector("[autofocus]"))?.focus();
}

/** @param {Problem} problem */
function failurePage(problem) {
  const onward = problem.retryable
    ? button("Try again", route, "gold")
    : h("a.button.gold", { href: "#/" }, "Go to the lobby");
  return [topBar(), h("main.centred", {}, h("h1", {}, problem.message), onward)];
}

// browser-check.js has already run, and its notice must stay on screen.
if (!document.querySelector("#too-old:not([hidden])")) {
  addEventListener("hashchange", route);
  languageEvents.addEventListener("change", route);
  startLanguage().then(route);
}
