// @ts-check
// The open cases of a board. An undo can change them within a round, so an offer must say which it was made for.

/** @import { DealGame, DealRoom } from "api" */

/** @param {DealGame | DealRoom} view */
export function openedCases(view) {
  return view.cases.filter(({ state }) => state === "opened");
}

/**
 * The same text for two views in which the same cases are open, with the same amounts.
 * @param {DealGame | DealRoom} view
 */
export function openingsKey(view) {
  return openedCases(view)
    .map(({ number, amount }) => `${number}:${amount}`)
    .join();
}
