// @ts-check
// Fetches the scripts and style sheets that only some pages need.

import { unreachable } from "../client/problems.js";
import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Gives a module once its style sheets have come too. Only a reload can fetch a module that failed.
 * @template T
 * @param {Promise<T>} importing
 * @param {(string | URL)[]} styles
 */
export async function fetchPart(importing, ...styles) {
  const part = importing.catch((error) => {
    console.error(error);
    throw Object.assign(unreachable(), { needsReload: true });
  });
  return (await Promise.all([part, ...styles.map(String).map(fetchStyles)]))[0];
}

/** A phone that only answers never fetches these. */
export function stagingStyles() {
  return fetchStyles("assets/styles/staging.css");
}

/** @param {string} href */
function fetchStyles(href) {
  const fetched =
    sheets.get(href) ??
    new Promise((onload, reject) => {
      const onerror = () => (sheets.delete(href), link.remove(), reject(unreachable()));
      const link = h("link", { rel: "stylesheet", href, onload, onerror });
      document.head.append(link);
    });
  sheets.set(href, fetched);
  return fetched;
}
