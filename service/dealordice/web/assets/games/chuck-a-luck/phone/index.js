// @ts-check
// A player's phone in a room at the dice.

/** @import { DiceGame } from "api" */
/** @import { Played } from "../../../rooms/seat.js" */

export { diceMessage as message } from "../messages.js";
export { betScene as answerScene, closingNotes } from "./bets.js";

/**
 * @param {Played} played
 * @param {number | null} score
 */
export function isUncounted({ game, mayBeLate }, score) {
  return mayBeLate && (game ? /** @type {DiceGame} */ (game).balance !== score : score === null);
}
