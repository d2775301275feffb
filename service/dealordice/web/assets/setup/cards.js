// @ts-check
// The cards that start something, in the lobby and on the page that opens a room.

import { h, svg } from "../ui/dom.js";

/**
 * @typedef {object} Variant One of a game's built-in sets of rules.
 * @property {string} name
 * @property {string} figure What sets it apart, such as its top prize.
 * @property {string} description
 * @property {Record<string, unknown>} fields What creates it.
 */

/**
 * @param {Variant} variant
 * @param {() => void} onclick
 */
export function variantCard({ name, figure, description }, onclick) {
  return card(
    "card",
    onclick,
    h("strong", {}, name),
    h("span.figure", {}, figure),
    h("span", {}, description),
  );
}

/**
 * Another way to play than a variant.
 * @param {{name: string, description: string, icon: string}} way The icon is a path on a grid of 24 by 24.
 * @param {() => void} onclick
 */
export function wayCard({ name, description, icon }, onclick) {
  const drawing = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icon }));
  return card("card.way", onclick, drawing, h("strong", {}, name), h("span", {}, description));
}

/**
 * @param {string} style
 * @param {() => void} onclick
 * @param {Element[]} contents
 */
function card(style, onclick, ...contents) {
  return h(`button.${style}`, { type: "button", "data-move": "true", onclick }, contents);
}
