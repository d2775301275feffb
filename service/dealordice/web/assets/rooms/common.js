// @ts-check
// Small things that a phone and the big screen both need.

/** @import { Room } from "../client/views.js" */
/** @import { Session } from "../session/session.js" */

import { h } from "../ui/dom.js";

/**
 * A name may be written right to left, which must not turn what stands beside it.
 * @param {{name: string}} seat
 */
export const nameOf = ({ name }) => h("bdi", {}, name);

/**
 * A game each, by a deadline, with no need of anyone to make the offers or the draws.
 * @param {Session<Room>} session
 */
export function isHomework({ game, feed: { view: room } }) {
  const needsPerson = room.draws === "entered" || game.hasHumanBanker?.(room);
  return room.mode === "apart" && Boolean(room.ends_at) && !needsPerson;
}
