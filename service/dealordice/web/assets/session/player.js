// @ts-check
// What one role may do in a game or a room. Each move names what it answers, so a late one is refused.

/** @import { Feed } from "./feed.js" */
/** @import { Session } from "./session.js" */
/** @import { Move, View } from "../client/views.js" */

import { current } from "../i18n/language.js";
import { randomText } from "../client/api.js";
import { isRoom } from "../client/views.js";

/**
 * @typedef {object} MoveOptions
 * @property {View} [seen] The view that the move answers, if a dialog has stood between that and now.
 * @property {Record<string, unknown>} [random] Fields that differ between two presses of the same button.
 * @property {boolean} [isAnswer] True for a seat's answer to a prompt.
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
    const isOwn = this.session.game.moves[action]?.isAside ? this.runsTheBoard : this.view.turn === this.role;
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
  prepare(action, fields, label, { seen: view = this.view, random, isAnswer, keyless } = {}) {
    const { game } = this.session;
    const rule = game.moves[action];
    const body = { ...fields, ...random };
    if (rule?.draws?.(view) && view.draws === "server" && !view.fairness?.seeded)
      body.client_seed = randomText();
    if (isRoom(view)) Object.assign(body, rule?.inRoom?.(view));
    if (isRoom(view) && (isAnswer || rule?.namesPrompt)) body.prompt = view.prompt?.number;
    const version = isRoom(view) ? undefined : view.version;
    // Unless its rule says otherwise, a game asks one thing at each version, and a room one at each prompt.
    const asked = rule?.question?.(view, body) ?? version ?? [action, body.prompt];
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
      seen: { ...game.positionOf(view), version },
      isAnswer,
      keyless,
      pressedAt: Date.now(),
    };
  }
}
