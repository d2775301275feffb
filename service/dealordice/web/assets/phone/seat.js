// This browser's seat in a room. The room's stream says nothing private, so the seat is fetched as the room changes.

import { get, randomText, untilAnswered } from "../live/api.js";
import { remember } from "../live/memory.js";
import { coalesced } from "../live/timing.js";

// Between questions, a whole room asks for its seats at most 50 times a second.
const LEAST_REST_MS = 2_000,
  REST_PER_SEAT_MS = 20;

export class Seat {
  view = null;
  /** True once the host has removed it, or given it a new link. */
  lost = false;
  #question;
  #neededVersion = 0;
  #timer;

  constructor(session, token) {
    Object.assign(this, { session, token });
  }

  get room() {
    return this.session.feed.view;
  }

  /** Whether it has been read since the last settle, so that its score belongs beside the room. */
  get current() {
    return this.view !== null && this.view.version >= this.#neededVersion;
  }

  get answer() {
    return this.view?.answer?.prompt === this.room.prompt?.number ? this.view?.answer : null;
  }

  /** The token is chosen here, so that a join whose response is lost can be sent again. */
  join(name) {
    this.#move("seats", { name, token: randomText() }, `Join as ${name}`);
  }

  send(action, fields, label) {
    this.#move(action, { prompt: this.room.prompt.number, ...fields }, label);
  }

  startGame() {
    this.#move("games", {}, "Start my game");
  }

  /** Call it whenever the room may have changed. */
  keepUp() {
    if (!this.token || this.session.feed.deleted) return;
    const { prompt, phase, version, seats } = this.room;
    const question = JSON.stringify([prompt?.number, phase === "finished", this.token]);
    if (question !== this.#question) {
      this.#question = question;
      this.#neededVersion = version;
      this.refresh();
    } else if (!this.view || version > this.view.version) {
      const rest = Math.max(LEAST_REST_MS, seats * REST_PER_SEAT_MS);
      this.#timer ??= setTimeout(() => ((this.#timer = undefined), this.refresh()), rest);
    }
  }

  refresh = coalesced(async () => {
    const { token, session } = this;
    if (!token) return;
    try {
      this.#accept(await untilAnswered(() => get(`${session.feed.path}/seat`, token), session.leaving));
    } catch (problem) {
      if (problem.code === "wrong_token" && token === this.token) this.#setToken(undefined);
    }
    session.changed();
  });

  /** The session calls this with each move that was made, even one that was sent before a reload. */
  made(move, response) {
    if (move.action === "seats") this.#setToken(response.token);
    if ("answer" in response) this.#accept(response);
    else if (move.action === "games" || response.phase === "finished" || response.last_roll) this.refresh();
  }

  #accept(view) {
    if (this.token && !(view.version < this.view?.version)) this.view = view;
  }

  #setToken(token) {
    Object.assign(this, { token, lost: !token, view: null });
    remember(this.room.id, { seat: token });
  }

  #move(action, body, label) {
    const { session, token } = this;
    session.move({ action, label, path: `${session.feed.path}/${action}`, token, body, keyless: true });
  }
}
