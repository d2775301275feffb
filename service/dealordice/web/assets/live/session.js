// One open game or room, in one role: what it follows, the move that waits, and what must be said about either.

import { witnessSeed, witnessView } from "../proof/witness.js";
import { h, setText } from "../ui/dom.js";
import { Feed, isRoom } from "./feed.js";
import { holdControls, pause } from "./guard.js";
import { remember, rememberProgress } from "./memory.js";
import { Mover } from "./mover.js";

const SLOW_MS = 400; // A quicker move is not worth a notice.

export class Session {
  #feeds = new Set();
  #notices = [];
  #mover;
  #page;
  #question;
  #refusal = "";
  #slow = false;
  #slowTimer;

  /** `leaving` is aborted when the page moves on. */
  constructor(view, role, leaving) {
    this.leaving = leaving;
    this.feed = this.addFeed(view);
    this.#mover = new Mover(view.id, role, leaving, this);
    leaving.addEventListener("abort", () => {
      for (const feed of this.#feeds) feed.close();
      holdControls(this, false);
    });
    for (const type of ["input", "online"]) addEventListener(type, () => this.refuse(""), { signal: leaving });
  }

  /** The page's `draw()` brings it up to date, and gives anything that tells one question from the next.
   * It may also have `made(move, response)` and `refused(move, problem)`. */
  start(page) {
    if (this.leaving.aborted) return;
    this.#page = page;
    this.changed();
    this.#mover.resume();
    this.feed.follow();
  }

  addFeed(view) {
    const note = (seen) => (witnessView(seen), rememberProgress(seen));
    const feed = new Feed(view, () => (note(feed.view), this.changed()));
    note(view);
    this.#feeds.add(feed);
    return feed;
  }

  dropFeed(feed) {
    feed.close();
    this.#feeds.delete(feed);
  }

  move(move) {
    this.#mover.send(move);
  }

  /** Says why something was not done, until the question changes or the person tries something else. */
  refuse(reason) {
    this.#refusal = reason;
    this.#showNotices();
  }

  /** An element that says what is waiting, lost or refused. A dialog needs its own. */
  notice() {
    this.#notices = [...this.#notices.filter((notice, place) => !place || notice.isConnected), h("p.notice", { role: "alert" })];
    this.#showNotices();
    return this.#notices.at(-1);
  }

  /** Whether a move would go at once. */
  get ready() {
    return !this.#lost && !this.#mover.waiting;
  }

  get #lost() {
    return [...this.#feeds].some((feed) => feed.lost);
  }

  changed() {
    if (this.leaving.aborted || !this.#page) return;
    if (this.feed.deleted) remember(this.feed.view.id, { deleted: true });
    const question = JSON.stringify(this.#page.draw());
    if (question !== this.#question) {
      this.#question = question;
      this.#refusal = "";
      pause();
    }
    holdControls(this, Boolean(this.#mover.waiting) || this.feed.deleted);
    this.#showNotices();
  }

  // The mover's listener

  sending() {
    this.#refusal = "";
    this.#slow = false;
    clearTimeout(this.#slowTimer);
    this.#slowTimer = setTimeout(() => ((this.#slow = true), this.#showNotices()), SLOW_MS);
    this.changed();
  }

  made(move, response) {
    if (move.body?.client_seed) witnessSeed(response, move.body.client_seed);
    if (!move.quick) pause();
    this.#page.made?.(move, response);
    for (const feed of this.#feeds) feed.accept(response);
    this.changed();
  }

  /** The reason is shown beside the newest question, or that question's coming would wipe it out. */
  async refused(move, problem) {
    pause();
    await Promise.all([...this.#feeds].map((feed) => feed.refresh()));
    await this.#page.refused?.(move, problem);
    this.changed();
    if (!move.automatic) this.refuse(problem.message);
  }

  #showNotices() {
    const waiting = this.#slow && this.#mover?.waiting && `Waiting to send: ${this.#mover.waiting.label}`;
    const deleted = this.feed.deleted && `This ${isRoom(this.feed.view) ? "room" : "game"} has been deleted.`;
    const lost = this.#lost && `Connection lost. ${waiting || "Reconnecting…"}`;
    for (const notice of this.#notices) setText(notice, deleted || lost || waiting || this.#refusal);
  }
}
