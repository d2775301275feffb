// @ts-check
// The staging's style sheet, which a phone that only answers never fetches.

import { unreachable } from "../live/problems.js";
import { h } from "../ui/dom.js";

/** @type {Promise<unknown> | undefined} */
let fetched;

export function stagingStyles() {
  return (fetched ??= new Promise((onload, reject) => {
    const onerror = () => ((fetched = undefined), link.remove(), reject(unreachable()));
    const link = h("link", { rel: "stylesheet", href: "assets/styles/staging.css", onload, onerror });
    document.head.append(link);
  }));
}
