// @ts-check
// A room's headline, whichever game it plays.

/** @import { Room } from "../live/types.js" */

import { diceMessage } from "../chuck-a-luck/messages.js";
import { boardMessage } from "../deal-or-no-deal/messages.js";

/**
 * @param {Room} room
 * @param {string} role
 */
export function roomMessage(room, role) {
  return "rules" in room ? boardMessage(room, role) : diceMessage(room, role);
}
