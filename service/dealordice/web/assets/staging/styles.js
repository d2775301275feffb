// @ts-check
// The staging's style sheet, which a phone that only answers never fetches.

import { h } from "../ui/dom.js";

/** @type {Promise<unknown> | undefined} */
let fetched;

/** If it cannot be fetched the game is plainer, and the next page tries again. */
export function stagingStyles() {
  return (fetched ??= new Promise((resolve) => {
    const onerror = () => ((fetched = undefined), link.remove(), resolve(undefined));
    const link = h("link", {
      rel: "stylesheet",
      href: "assets/styles/staging.css",
      onload: resolve,
      onerror,
    });
    document.head.append(link);
  }));
}
