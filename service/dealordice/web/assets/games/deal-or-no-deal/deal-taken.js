// @ts-check
// Whether anything is still at stake on a board.

/** @import { DealGame, DealRoom } from "api" */

/**
 * A room's board plays on after everyone has dealt, but its prompts then ask nobody.
 * @param {DealGame | DealRoom} board
 */
export function everyoneHasDealt(board) {
  if (!("seats" in board) || !board.seats) return false;
  if (board.prompt) return board.prompt.expected === 0;
  return board.offers.reduce((count, { deals }) => count + (deals ?? 0), 0) >= board.seats;
}

/**
 * The deal that a board plays on after. In a room that is the best, once everyone has dealt.
 * @param {DealGame | DealRoom} board
 */
export function dealTaken(board) {
  if (!("seats" in board)) return board.offers.find(({ accepted }) => accepted);
  const taken = everyoneHasDealt(board) ? board.offers.filter(({ deals }) => deals) : [];
  return taken.sort((a, b) => b.amount - a.amount).at(0);
}
