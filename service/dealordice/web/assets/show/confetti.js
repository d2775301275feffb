// @ts-check
// A shower of paper, which falls once.

import { h } from "../ui/dom.js";

const PIECES = 70;

export function confetti() {
  const piece = () => h("i", { "--across": Math.random(), "--late": Math.random(), "--hue": Math.random() });
  return h("div.confetti", { "aria-hidden": "true" }, Array.from({ length: PIECES }, piece));
}
