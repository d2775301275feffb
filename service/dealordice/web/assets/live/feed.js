// The newest view of one game or room. It makes no moves.

import { backOff, get, messages, untilAnswered } from "./api.js";
import { coalesced } from "./timing.js";

export class Feed {
  lost = false;
  deleted = false;
  #closing = new AbortController();
  #connection;
  #onChange;

  /** `view` is the first, which the caller has fetched. */
  constructor(view, onChange) {
    this.view = view;
    this.path = pathOf(view);
    this.#onChange = onChange;
  }

  /** A move's response and the stream can come either way round, so the higher version stays. */
  accept(view) {
    if (view.id !== this.view.id || view.version <= this.view.version) return;
    this.view = view;
    this.#onChange();
  }

  refresh = coalesced(async () => {
    try {
      this.accept(await untilAnswered(() => get(this.path), this.#closing.signal));
    } catch (problem) {
      this.#noteFailure(problem);
    }
  });

  /** Keeps the view up to date from its stream, and mends a lost connection. */
  async follow() {
    const { signal } = this.#closing;
    const hangUp = () => this.#connection?.abort();
    addEventListener("offline", hangUp, { signal });
    // Browsers allow six connections to a server, so hidden tabs give theirs up.
    document.addEventListener("visibilitychange", () => document.hidden && hangUp(), { signal });
    while (!this.#over) {
      if (document.hidden) {
        await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
        continue;
      }
      const polled = await this.#listen();
      if (this.#over || document.hidden) continue;
      this.#setLost(!polled);
      await backOff();
    }
    this.#setLost(false);
  }

  close() {
    this.#closing.abort();
    this.#connection?.abort();
  }

  /** A finished room's stream goes on, to bring its rematch. */
  get #over() {
    return this.#closing.signal.aborted || this.deleted || (this.view.phase === "finished" && !isRoom(this.view));
  }

  /** Gives true if the server had no stream to spare, but could be polled. */
  async #listen() {
    this.#connection = new AbortController();
    try {
      for await (const { event, data } of messages(`${this.path}/stream`, this.#connection)) {
        if (event === "state") this.accept(data);
        if (event === "deleted") this.#noteFailure({ missing: true });
        this.#setLost(false);
      }
    } catch (problem) {
      this.#noteFailure(problem);
      if (problem.code === "unavailable")
        return get(this.path).then(
          (view) => (this.accept(view), true),
          () => false,
        );
    }
    return false;
  }

  #noteFailure({ missing }) {
    if (!missing) return;
    this.deleted = true;
    this.#onChange();
  }

  #setLost(lost) {
    if (lost === this.lost) return;
    this.lost = lost;
    this.#onChange();
  }
}

export function isRoom(view) {
  return "mode" in view;
}

export function pathOf(view) {
  return `${view.kind}/${isRoom(view) ? "rooms" : "games"}/${view.id}`;
}

/** Views name each other by paths, which may have a proxy's prefix. */
export function idIn(path) {
  return path.split("/").at(-1);
}
