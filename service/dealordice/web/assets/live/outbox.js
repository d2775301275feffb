// @ts-check
// The moves that one role has pressed and the server has not answered, oldest first.
// They are read from local storage each time, so that they outlive a reload and every tab sees the same ones.

/** @import { Move } from "./types.js" */

import { recall, remember } from "./memory.js";

const MEANT_FOR_MS = 15_000;

// Version 1.1 stored one bare request, which could be a removal. Only these moves of play are taken over from it.
const SEAT_ACTIONS = ["seats", "games"];
const PLAY_ACTIONS = ["pick", "open", "offer", "decision", "swap", "bets", "rolls", "quit", "settle"];

export class Outbox {
  /**
   * @param {string} id The game's or the room's.
   * @param {string} role
   */
  constructor(id, role) {
    this.id = id;
    this.role = role;
    const stored = recall(id).waiting?.[role];
    if (stored && !Array.isArray(stored)) this.moves = fromVersion1_1(stored, role);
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
export function isMeant({ withdrawn, promptName, pressedAt }) {
  return !withdrawn && (Boolean(promptName) || Math.abs(Date.now() - pressedAt) <= MEANT_FOR_MS);
}

/**
 * Whether it is too old to send without asking.
 * @param {Move} move
 */
export function isOverdue(move) {
  return !move.withdrawn && !isMeant(move);
}

/**
 * @param {{action: string, path: string, label: string, token?: string, body: Record<string, any>, keyless?: boolean,
 *   headers?: Record<string, string>}} request
 * @param {string} role
 * @returns {Move[]}
 */
function fromVersion1_1({ action, path, label, token, body, keyless, headers = {} }, role) {
  if (!PLAY_ACTIONS.includes(action) && !(role === "seat" && SEAT_ACTIONS.includes(action))) return [];
  const subject = path.slice(0, path.lastIndexOf("/"));
  const isAnswer = role === "seat" && "prompt" in body;
  const id = headers["Idempotency-Key"] ?? path;
  const version = "If-Match" in headers ? Number(JSON.parse(headers["If-Match"])) : undefined;
  const seen = { version, round: body.round };
  const promptName = isAnswer ? "an earlier question" : undefined;
  return [
    {
      id,
      subject,
      action,
      body,
      token,
      label,
      keyless,
      seen,
      promptName,
      question: id,
      choice: id,
      pressedAt: 0,
      unconfirmed: true,
    },
  ];
}
