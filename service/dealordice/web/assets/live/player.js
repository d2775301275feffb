// @ts-check
// What one role may do in a game or a room. Each move names what it answers, so a late one is refused.

/** @import { Feed } from "./feed.js" */
/** @import { Session } from "./session.js" */
/** @import { Move, View } from "./types.js" */

import { current } from "../i18n/language.js";
import { DICE, randomText } from "./api.js";
import { isRoom } from "./feed.js";
import { openedCases, openingsKey } from "./openings.js";

/** These are the player's or the host's, even in the banker's turn. */
const SIDE_MOVES = ["undo", "finish"];
const PROMPT_MOVES = ["settle", "countdown", "no-more-bets"];

/**
 * @typedef {object} MoveOptions
 * @property {View} [seen] The view that the move answers, if a dialog has stood between that and now.
 * @property {Record<string, unknown>} [random] Fields that differ between two presses of the same button.
 * @property {string} [promptName] Given for a seat's answer.
 * @property {boolean} [keyless]
 */

/** @template {View} [V=View] */
export class Player {
  /**
   * @param {Session<any>} session
   * @param {Feed<V>} feed
   * @param {"player" | "host" | "banker" | "seat" | "watch"} role
   * @param {string} [token]
   */
  constructor(session, feed, role, token) {
    this.session = session;
    this.feed = feed;
    this.role = role;
    this.token = token;
    this.path = feed.path;
  }

  get view() {
    return this.feed.view;
  }

  /** The beat of the show that is on now, if any. */
  get beat() {
    return this.feed.director.beat;
  }

  /** This player's moves that are on their way to the server. */
  get waiting() {
    return this.session.waiting.filter(({ subject, token }) => subject === this.path && token === this.token);
  }

  get runsTheBoard() {
    return this.role === "player" || this.role === "host";
  }

  /** @param {string} action */
  can(action) {
    const isOwn = SIDE_MOVES.includes(action) ? this.runsTheBoard : this.view.turn === this.role;
    return isOwn && this.view.actions.includes(action);
  }

  /**
   * Makes a move of play, which waits if the network is slow or down.
   * @param {string} action
   * @param {Record<string, unknown>} fields
   * @param {string} label
   * @param {MoveOptions} [options]
   */
  move(action, fields, label, options) {
    this.session.move(this.prepare(action, fields, label, options));
  }

  /**
   * @param {string} action
   * @param {Record<string, unknown>} fields
   * @param {string} label
   * @param {MoveOptions} options
   * @returns {Move}
   */
  prepare(action, fields, label, { seen: view = this.view, random, promptName, keyless } = {}) {
    const body = { ...fields, ...random };
    const round = "round" in view ? view.round : undefined;
    const version = isRoom(view) ? undefined : view.version;
    const offer =
      "offer" in view && view.offer !== null
        ? { amount: view.offer, currency: view.rules.currency }
        : undefined;
    const lastsTheRound = action === "open" || action === "offer";
    const draws = action === "pick" || action === "rolls" || (action === "settle" && view.kind === DICE);
    const isEntered = view.draws === "entered";
    const openings = isEntered && action === "offer" ? openingsKey(view) : undefined;
    const held = "held_case" in view ? view.held_case : undefined;
    if (draws && !isEntered && !view.fairness?.seeded) body.client_seed = randomText();
    if (isRoom(view) && lastsTheRound) body.round = round;
    if (isRoom(view) && openings) body.opened = openedCases(view).map(({ number }) => number);
    if (isRoom(view) && (promptName || PROMPT_MOVES.includes(action))) body.prompt = view.prompt?.number;

    // Each case is a question of its own, so taps on different cases queue. A game asks one thing at each version.
    const asked = lastsTheRound
      ? [action, round, body.case ?? openings]
      : (version ?? [action, body.prompt ?? body.case]);
    return {
      id: randomText(),
      subject: this.path,
      action,
      body,
      token: this.token,
      label,
      language: current.language,
      question: JSON.stringify([this.path, this.token, asked]),
      choice: JSON.stringify([action, fields]),
      seen: { version, round, phase: view.phase, offer, held, openings },
      promptName,
      keyless,
      pressedAt: Date.now(),
    };
  }
}
