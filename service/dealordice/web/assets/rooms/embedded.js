// @ts-check
// A seat's game inside a room's page. It has no stream of its own, since a browser has only six connections to a server.

/** @import { Feed } from "../session/feed.js" */
/** @import { Session } from "../session/session.js" */
/** @import { GameView, Room } from "../client/views.js" */
/** @import { Scene, Stage, Surroundings } from "../games/game.js" */

import { get, untilAnswered } from "../client/api.js";
import { idIn } from "../client/views.js";
import { Player } from "../session/player.js";

export class EmbeddedGame {
  /** @type {Scene | null} */
  stage = null;
  /** @type {Feed<GameView> | null} */
  feed = null;
  /** True from a cue until the game has been fetched again. */
  #isBehind = false;
  #wanted = "";
  #cue = "";

  /**
   * @param {Session<Room>} session
   * @param {Stage} stage
   * @param {Surroundings} around
   */
  constructor(session, { gameStage }, around = {}) {
    this.session = session;
    this.draw = (/** @type {Player<any>} */ player) => gameStage(player, around);
  }

  /**
   * Fetches the game when it is first wanted, and drops it when another is.
   * @param {string | null} path
   * @param {Player["role"]} role
   * @param {string} [token]
   */
  async want(path, role, token) {
    const wanted = JSON.stringify([path && idIn(path), role, token]);
    if (wanted === this.#wanted) return;
    this.close();
    this.#wanted = wanted;
    if (!path) return;
    const { session } = this;
    const cue = this.#cue;
    const reader = (role === "player" && token) || session.feed.token;
    const read = () => get(`${session.feed.view.kind}/games/${idIn(path)}`, reader);
    // If it was removed with its seat, the room is about to say so.
    const game = await untilAnswered(read, session.leaving).catch(() => null);
    if (!game || wanted !== this.#wanted || this.feed) return;
    const feed = (this.feed = session.addFeed(game));
    feed.token = reader;
    this.stage = this.draw(new Player(session, feed, role, token));
    if (cue !== this.#cue) feed.refresh();
    session.changed();
  }

  /** Whether the room may know of a result that the game has yet to show. */
  get isUntold() {
    return this.#isBehind || this.session.isVeiled;
  }

  /**
   * Fetches the game again if `cue` differs from last time.
   * @param {unknown} cue Something that changes when another device may have moved the game.
   */
  refreshOn(cue) {
    const text = JSON.stringify(cue);
    if (text !== this.#cue) this.#catchUp();
    this.#cue = text;
  }

  async #catchUp() {
    if (!this.feed) return;
    this.#isBehind = true;
    await this.feed.refresh();
    this.#isBehind = false;
    this.session.changed();
  }

  close() {
    if (this.feed) this.session.dropFeed(this.feed);
    this.feed = this.stage = null;
    this.#wanted = "";
  }
}
