// @ts-check
// Small things that a phone and the big screen both need.

/** @import { Room } from "../live/types.js" */

import { h } from "../ui/dom.js";

/** @param {Room} room */
export const currencyOf = (room) => ("rules" in room ? room.rules.currency : room.currency);

/**
 * A name may be written right to left, which must not turn what stands beside it.
 * @param {{name: string}} seat
 */
export const nameOf = ({ name }) => h("bdi", {}, name);

/**
 * A game each, by a deadline, with no need of anyone to make the offers or the draws.
 * @param {Room} room
 */
export function isHomework(room) {
  const needsPerson = room.draws === "entered" || ("rules" in room && room.rules.banker === "human");
  return room.mode === "apart" && Boolean(room.ends_at) && !needsPerson;
}
