// @ts-check
// The types that the page's modules share. Only comments import this file.

/** @import { DealGame, DealRoom, DiceGame, DiceRoom, DiceSeat, Seat } from "api" */

/** @typedef {DealGame | DiceGame} Game */
/** @typedef {DealRoom | DiceRoom} Room */
/** @typedef {Game | Room} View */
/** @typedef {Seat & Partial<Pick<DiceSeat, "last_roll">>} SeatView */

/**
 * A request that changes a game or a room, with the question that it answers. It is stored as JSON.
 * @typedef {object} Move
 * @property {string} id It is also the Idempotency-Key.
 * @property {string} subject The path of the game or the room.
 * @property {string} action The rest of the request's path.
 * @property {Record<string, any>} body
 * @property {string} [token]
 * @property {string} label What the person pressed. Show it through `labelOf`.
 * @property {string} [language] The label's. Version 1 stored none, and spoke English.
 * @property {string} question A later move for the same question replaces this one.
 * @property {string} choice The same for two presses that mean the same.
 * @property {{version?: number, round?: number, phase?: string, offer?: {amount: number, currency: string},
 *   held?: number | null, openings?: string}} seen Only a game's move has the version, and only an offer on real boxes
 *   the openings.
 * @property {string} [promptName] Only a seat's answer has one. It is never shown.
 * @property {boolean} [keyless] True if sending it twice is harmless without a key.
 * @property {number} pressedAt
 * @property {boolean} [unconfirmed] True if it was sent and no response came, so that it may have been made.
 * @property {boolean} [withdrawn] True once the person has cancelled or replaced it.
 */

export {};
