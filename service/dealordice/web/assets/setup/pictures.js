// @ts-check
// What the posters' drawings share. They have no words, so they need no translation, and a screen reader passes over them.

import { svg } from "../ui/dom.js";

export const [DARK_GOLD, RED, IVORY, INK] = ["#b97f14", "#e0334b", "#fffaf0", "#10142e"];

/** @param {unknown[]} parts */
export function picture(...parts) {
  return svg("svg", { class: "picture", viewBox: "0 0 400 140", "aria-hidden": "true" }, parts);
}

/** @type {(cx: number, cy: number, rx: number) => Element} */
export function shadow(cx, cy, rx) {
  return svg("ellipse", { cx, cy, rx, ry: 9, fill: "#000", opacity: 0.28 });
}
