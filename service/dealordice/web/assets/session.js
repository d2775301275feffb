// One open game: follows its stream, makes its moves, and mends a lost connection.

import { get, messages, post, randomText } from "./api.js";
import { recall, remember } from "./memory.js";

const RETRY_MS = 1_000;
const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS * (0.5 + Math.random())));

export class Session {
  game = null;
  error = "";
  gone = false;
  #lost = new Set(); // "stream", "move", or both
  #pending = new Set();
  #queue = Promise.resolve();
  #connection;

  /** `role` is "player", "banker" or "watch". `leaving` is aborted when the page moves on. */
  constructor(kind, id, role, leaving, onChange) {
    Object.assign(this, { kind, id, role, leaving, onChange, path: `${kind}/games/${id}` });
    const hangUp = () => this.#connection?.abort();
    leaving.addEventListener("abort", hangUp);
    addEventListener("offline", hangUp, { signal: leaving });
    // Browsers allow six connections to a server, so hidden tabs give theirs up.
    document.addEventListener("visibilitychange", () => document.hidden && hangUp(), { signal: leaving });
  }

  get connected() {
    return this.#lost.size === 0;
  }

  can(action) {
    return !this.gone && this.game.turn === this.role && this.game.actions.includes(action);
  }

  async follow() {
    while (!this.#over) {
      await this.#listen();
      if (this.#over) return;
      if (!document.hidden) this.#setLost("stream", true);
      await pause();
      while (document.hidden && !this.#over) await pause();
    }
  }

  /** Moves go one at a time. A second click on one that is under way is ignored. */
  move(action, fields = {}, { draws = false, asSeen = false } = {}) {
    const name = JSON.stringify([action, fields]);
    if (this.#pending.has(name)) return;
    this.#pending.add(name);
    const headers = { Authorization: `Bearer ${recall(this.id)[this.role]}`, "Idempotency-Key": randomText() };
    if (asSeen) headers["If-Match"] = `"${this.game.version}"`;
    const body = draws && !this.game.fairness.seeded ? { ...fields, client_seed: randomText() } : fields;
    // A click that was queued behind the end of a round no longer means anything.
    const stillWanted = () => asSeen || this.can(action);
    this.#queue = this.#queue
      .then(() => stillWanted() && this.#send(action, body, headers))
      .finally(() => this.#pending.delete(name));
  }

  get #over() {
    return this.leaving.aborted || this.gone || this.game?.phase === "finished";
  }

  async #listen() {
    this.#connection = new AbortController();
    try {
      for await (const { event, data } of messages(`${this.path}/stream`, this.#connection)) {
        this.#setLost("stream", false);
        if (event === "state") this.#accept(data);
        if (event === "deleted") this.#end("This game has been deleted.");
      }
    } catch (problem) {
      if (problem.code === "game_not_found") this.#end(problem.message);
      // A server with no stream to spare can still be polled.
      if (problem.code === "unavailable") await get(this.path).then((game) => this.#accept(game), () => {});
    }
  }

  async #send(action, body, headers) {
    this.error = "";
    while (!this.leaving.aborted) {
      try {
        const game = await post(`${this.path}/${action}`, body, headers);
        if (body.client_seed) remember(this.id, { seeds: { ...recall(this.id).seeds, [game.version]: body.client_seed } });
        this.#accept(game);
        break;
      } catch (problem) {
        if (!problem.retryable) {
          this.error = problem.code === "version_mismatch" ? "The game has just changed. Look again." : problem.message;
          break;
        }
        this.#setLost("move", true);
        await pause();
      }
    }
    this.#lost.delete("move");
    this.#changed();
  }

  #accept(game) {
    if (this.game && game.version <= this.game.version) return;
    this.game = game;
    const over = game.phase === "finished";
    if (over) this.#lost.delete("stream");
    rememberGame(this.kind, game);
    this.#changed();
  }

  #end(reason) {
    this.gone = true;
    this.error = reason;
    this.#lost.clear();
    remember(this.id, { over: true });
    this.#changed();
  }

  #setLost(what, lost) {
    if (this.#lost.has(what) === lost) return;
    this.#lost[lost ? "add" : "delete"](what);
    this.#changed();
  }

  #changed() {
    if (!this.leaving.aborted) this.onChange();
  }
}

/** The commitment is kept only if it came before the first draw, and is never replaced. */
export function rememberGame(kind, game) {
  const { id, fairness } = game;
  const commitment = recall(id).commitment ?? (game.version === 0 ? fairness.commitment : undefined);
  const name = game.title || game.rules?.format || game.table;
  remember(id, { kind, id, name, commitment, updatedAt: game.updated_at, over: game.phase === "finished" });
}
