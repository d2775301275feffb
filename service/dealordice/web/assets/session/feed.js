// @ts-check
// The newest view of one game or room, and for a phone, of its seat too. It makes no moves.

/** @import { SeatView, View } from "../client/views.js" */
/** @import { Game } from "../games/game.js" */

import { Director } from "../show/director.js";
import { backOff, get, getSlowly, messages, untilAnswered } from "../client/api.js";
import { Problem } from "../client/problems.js";
import { RETRY_DELAY_MS, coalesced, sleep } from "../client/timing.js";
import { isRoom, pathOf } from "../client/views.js";

/** @typedef {{token: string, accept(view: SeatView): void, lose(): void}} SeatListener */

/** @template {View} [V=View] */
export class Feed {
  lost = false;
  /** The server does not have it now. That may pass, if the server was only started with another database. */
  deleted = false;
  /** The server has said that it deleted it. */
  isErased = false;
  /** With which what is private is read: the host's, the banker's, or in a seat's game, the seat's. @type {string | undefined} */
  token;
  /** How often the stream has been opened. While it was shut, other things may have changed unseen. */
  connections = 0;
  #closing = new AbortController();
  /** @type {AbortController | undefined} */
  #connection;
  /** @type {SeatListener | undefined} */
  #seat;
  #onChange;

  /**
   * @param {Game} game
   * @param {V} view The first, which the caller has fetched.
   * @param {string} role
   * @param {() => void} onChange
   */
  constructor(game, view, role, onChange) {
    this.director = new Director(game, view, role, onChange, this.#closing.signal);
    this.path = pathOf(view);
    this.#onChange = onChange;
    /** Fetches the view now, without waiting for the stream. @type {() => Promise<void>} */
    this.refresh = coalesced(() =>
      untilAnswered(() => this.#fetch(), this.#closing.signal).catch((error) => this.#noteFailure(error)),
    );
  }

  /** What is on screen, which is behind the newest while a result waits for its moment. */
  get view() {
    return this.director.shown;
  }

  get newest() {
    return this.director.newest;
  }

  /**
   * Reads a part of it, as whoever is here.
   * @param {string} part
   */
  read(part) {
    return getSlowly(`${this.path}/${part}`, this.#seat?.token ?? this.token);
  }

  noteErased() {
    this.isErased = true;
    this.#setDeleted(true);
  }

  /**
   * A move's response and the stream can come either way round, so the higher version stays.
   * @param {V} view
   */
  accept(view) {
    if (view.id === this.newest.id && view.version > this.newest.version) this.director.present(view);
  }

  /**
   * Changes to that seat's stream, or with no seat, back to the room's.
   * @param {SeatListener} [seat]
   */
  watchSeat(seat) {
    this.#seat = seat;
    this.#connection?.abort();
  }

  /** Keeps the view up to date from its stream, and mends a lost connection. */
  async follow() {
    const { signal } = this.#closing;
    const hangUp = () => this.#connection?.abort();
    addEventListener("offline", hangUp, { signal });
    // Browsers allow six connections to a server, so hidden tabs give theirs up.
    document.addEventListener("visibilitychange", () => document.hidden && hangUp(), { signal });
    while (!this.#over) {
      if (document.hidden) {
        await new Promise((resolve) =>
          document.addEventListener("visibilitychange", resolve, { once: true }),
        );
        continue;
      }
      const seat = this.#seat;
      const polled = await this.#listen(seat);
      if (this.#over || document.hidden || seat !== this.#seat) continue;
      this.#setLost(!polled);
      await (this.deleted ? sleep(RETRY_DELAY_MS) : backOff());
    }
    this.#setLost(false);
  }

  close() {
    this.#closing.abort();
    this.#connection?.abort();
  }

  /** A finished room's stream goes on, to bring its rematch. */
  get #over() {
    return (
      this.#closing.signal.aborted ||
      this.isErased ||
      (this.newest.phase === "finished" && !isRoom(this.newest))
    );
  }

  /**
   * Gives true if the server had no stream to give, but could be polled.
   * @param {SeatListener} [seat]
   */
  async #listen(seat) {
    this.#connection = new AbortController();
    const stream = messages(
      `${this.path}/${seat ? "seat/" : ""}stream`,
      this.#connection,
      seat?.token ?? this.token,
    );
    let isFirst = true;
    try {
      for await (const { event, data } of stream) {
        if (isFirst) this.connections += 1;
        isFirst = false;
        if (event === "state") this.accept(data);
        if (event === "seat") seat?.accept(data);
        if (event === "seat_lost") seat?.lose();
        if (event === "deleted") this.noteErased();
        else if (this.deleted) this.#setDeleted(false);
        this.#setLost(false);
      }
    } catch (error) {
      // A full server refuses streams.
      if (error instanceof Problem && error.code !== "unreachable") return this.#poll();
    }
    return false;
  }

  async #poll() {
    try {
      await this.#fetch();
      return true;
    } catch (error) {
      this.#noteFailure(error);
      return false;
    }
  }

  /** The seat is read last and shown first, so that it is never older than the room beside it. */
  async #fetch() {
    const view = await get(this.path, this.token);
    const seat = this.#seat;
    await (seat &&
      get(`${this.path}/seat`, seat.token).then(seat.accept, (problem) => {
        if (problem.code !== "wrong_token") throw problem;
        seat.lose();
      }));
    if (this.deleted) this.#setDeleted(false);
    this.accept(view);
  }

  /** @param {unknown} error */
  #noteFailure(error) {
    if (error instanceof Problem && error.missing) this.#setDeleted(true);
  }

  /** @param {boolean} deleted */
  #setDeleted(deleted) {
    this.deleted = deleted || this.isErased;
    this.#onChange();
  }

  /** @param {boolean} lost */
  #setLost(lost) {
    if (lost === this.lost) return;
    this.lost = lost;
    this.#onChange();
  }
}
