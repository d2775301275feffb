// Parts of the page that are fetched. Each says that it is loading or has failed, and never shows an old answer.

import { t } from "../i18n/translate.js";
import { RETRY_DELAY_MS } from "../client/timing.js";
import { button, h, show } from "./dom.js";

/** `load` empties the element at once. A response to an earlier `load` is dropped. */
export function remote() {
  const element = h("div.remote");
  let latest;

  async function load(read, draw) {
    const attempt = (latest = {});
    const again = () => attempt === latest && element.isConnected && load(read, draw);
    show(element, h("p.note", {}, t("frame.loading")));
    try {
      const response = await read();
      if (attempt === latest) show(element, draw(response));
    } catch (problem) {
      if (attempt !== latest) return;
      show(element, h("p.error", {}, problem.message), button(t("frame.tryAgain"), again));
      if (problem.retryable) setTimeout(again, RETRY_DELAY_MS);
    }
  }

  function clear() {
    latest = undefined;
    show(element, h("p.note", {}, t("frame.loading")));
  }

  return { element, load, clear };
}

export function loaded(read, draw) {
  const { element, load } = remote();
  load(read, draw);
  return element;
}

export function loadedOnRequest(label, read, draw) {
  const { element, load } = remote();
  return show(
    element,
    button(label, () => load(read, draw)),
  );
}
