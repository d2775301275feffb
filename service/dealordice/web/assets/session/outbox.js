// @ts-check
// The moves that one role has pressed and the server has not answered, oldest first.
// They are read from local storage each time, so that they outlive a reload and every tab sees the same ones.

/** @import { Move } from "../client/views.js" */

import { recall, remember } from "../client/memory.js";

const MEANT_FOR_MS = 15_000;

export class Outbox {
  /**
   * @param {string} id The game's or the room's.
   * @param {string} role
   */
  constructor(id, role) {
    this.id = id;
    this.role = role;
  }

  /** @returns {Move[]} */
  get moves() {
    const stored = recall(this.id).waiting?.[this.role];
    return Array.isArray(stored) ? stored : [];
  }

  set moves(moves) {
    remember(this.id, {
      waiting: { ...recall(this.id).waiting, [this.role]: moves.length ? moves : undefined },
    });
  }

  /**
   * Gives the move as it is stored now, if it still is.
   * @param {Move} move
   */
  find({ id }) {
    return this.moves.find((move) => move.id === id);
  }

  /**
   * @param {Move} move
   * @param {Partial<Move>} changes
   */
  update({ id }, changes) {
    this.moves = this.moves.map((move) => (move.id === id ? { ...move, ...changes } : move));
  }

  /** @param {Move} move */
  remove({ id }) {
    this.moves = this.moves.filter((move) => move.id !== id);
  }
}

/**
 * Whether the person can still be taken to mean it. A seat's answer has no age limit, since its prompt is its limit.
 * @param {Move} move
 */
export function isMeant({ withdrawn, isAnswer, pressedAt }) {
  return !withdrawn && (Boolean(isAnswer) || Math.abs(Date.now() - pressedAt) <= MEANT_FOR_MS);
}

/**
 * Whether it is too old to send without asking.
 * @param {Move} move
 */
export function isOverdue(move) {
  return !move.withdrawn && !isMeant(move);
}
