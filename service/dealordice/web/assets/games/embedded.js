// A seat's game inside a room's page. It is fetched when it is first wanted, and dropped when another is.

import { get, untilAnswered } from "../live/api.js";
import { idIn } from "../live/feed.js";
import { Player } from "../live/player.js";
import { gameStage } from "./stage.js";

export class EmbeddedGame {
  stage = null;
  feed = null;
  #wanted;

  /** Without `streamed`, the caller refreshes the feed. That spares one of a browser's six connections. */
  constructor(session, { streamed, onward, panels }) {
    Object.assign(this, { session, streamed, onward, panels });
  }

  /** `path` may be null. */
  async want(path, role, token) {
    const wanted = JSON.stringify([path, role, token]);
    if (wanted === this.#wanted) return;
    this.close();
    this.#wanted = wanted;
    if (!path) return;
    const { session } = this;
    // If it was removed with its seat, the room is about to say so.
    const game = await untilAnswered(() => get(`${session.feed.view.kind}/games/${idIn(path)}`), session.leaving).catch(
      () => null,
    );
    if (!game || wanted !== this.#wanted || this.feed) return;
    this.feed = session.addFeed(game);
    this.stage = gameStage(new Player(session, this.feed, role, token), this.onward, this.panels);
    if (this.streamed) this.feed.follow();
    else this.feed.refresh();
    session.changed();
  }

  close() {
    if (this.feed) this.session.dropFeed(this.feed);
    this.feed = this.stage = this.#wanted = null;
  }
}
