// @ts-check
// The views of games and rooms that the server sends, and the moves that change them.

/** @import { components } from "api" */

/** @typedef {components["schemas"][keyof components["schemas"]]} Schema */
/** @typedef {Extract<Schema, {kind: string, version: number, actions: string[]}>} View */
/** @typedef {Extract<View, {mode: string}>} Room */
/** @typedef {Exclude<View, Room>} GameView */
/** @typedef {Extract<Schema, {series: unknown, version: number}>} SeatView */

/**
 * A request that changes a game or a room, with the question that it answers. It is stored as JSON.
 * @typedef {object} Move
 * @property {string} id It is also the Idempotency-Key.
 * @property {string} subject The path of the game or the room.
 * @property {string} action The rest of the request's path.
 * @property {Record<string, any>} body
 * @property {string} [token]
 * @property {string} label What the person pressed. Show it through `labelOf`.
 * @property {string} language The label's.
 * @property {string} question A later move for the same question replaces this one.
 * @property {string} choice The same for two presses that mean the same.
 * @property {{version?: number} & Record<string, any>} seen The position. Only a game's move has the version.
 * @property {boolean} [isAnswer] True for a seat's answer to a prompt.
 * @property {boolean} [keyless] True if sending it twice is harmless without a key.
 * @property {number} pressedAt
 * @property {boolean} [unconfirmed] True if it was sent and no response came, so that it may have been made.
 * @property {boolean} [withdrawn] True once the person has cancelled or replaced it.
 */

/**
 * @param {View} view
 * @returns {view is Room}
 */
export function isRoom(view) {
  return "mode" in view;
}

/** @param {View} view */
export function pathOf(view) {
  return `${view.kind}/${isRoom(view) ? "rooms" : "games"}/${view.id}`;
}

/**
 * Views name each other by paths, which may have a proxy's prefix.
 * @param {string} path
 */
export function idIn(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}
