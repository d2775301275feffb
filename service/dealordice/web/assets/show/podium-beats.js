// @ts-check
// How every room ends: its podium fills from third place to first.

/** @import { Beat } from "./director.js" */

/** @type {Beat[]} */
export const PODIUM = [
  { name: "third", seconds: 1.8, sound: "step", opensAct: true },
  { name: "second", seconds: 1.8, sound: "drumRoll" },
  { name: "first", seconds: 3, sound: "podium" },
];

/**
 * The place that a beat reveals, or 0 if it is not one of the podium's.
 * @param {Beat} [beat]
 */
export function placeAt(beat) {
  return beat && PODIUM.includes(beat) ? PODIUM.length - PODIUM.indexOf(beat) : 0;
}
