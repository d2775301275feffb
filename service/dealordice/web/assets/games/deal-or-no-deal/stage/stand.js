// @ts-check
// The held case's own stand. The case flies there from its place in the grid when it is picked.

/** @import { DealGame, DealRoom } from "api" */

import { h, setText } from "../../../ui/dom.js";

const FLIGHT_MS = 800;

/** @param {(number: number) => HTMLElement} caseInGrid */
export function caseStand(caseInGrid) {
  const held = h("div.held");
  const element = h("div.stand", { "aria-hidden": "true" }, held);

  /** @param {number} number */
  async function flyFrom(number) {
    // The grid may have just come on screen, and is sized a frame later.
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const [from, to] = [caseInGrid(number), held].map((each) => each.getBoundingClientRect());
    if (!from.width || !to.width || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
    held.animate({ transform: [start, "none"] }, { duration: FLIGHT_MS, easing: "ease-in-out" });
  }

  /**
   * @param {DealGame | DealRoom} view
   * @param {boolean} isJustPicked
   */
  function update({ held_case: number }, isJustPicked) {
    if (number && isJustPicked && !held.textContent) flyFrom(number);
    held.hidden = !number;
    setText(held, String(number ?? ""));
  }

  return { element, update };
}
