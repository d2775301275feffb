// Makes moves, one at a time. A move waits, across reloads too, until the server has said what became of it.

import { randomText, send, untilAnswered } from "./api.js";
import { withApiKey } from "./api-key.js";
import { recall, remember } from "./memory.js";

export class Mover {
  waiting = null;

  /** A listener has `sending()`, `made(move, response)` and `refused(move, problem)`. */
  constructor(id, role, leaving, listener) {
    Object.assign(this, { id, role, leaving, listener });
  }

  /** `move` is a request as `send` takes it, with a `label` for people. Sending it twice must be harmless. */
  send(move) {
    this.resume(); // Another tab's may be waiting, and then that was meant first.
    if (this.waiting) return;
    const keyed = move.keyless ? move : { ...move, headers: { ...move.headers, "Idempotency-Key": randomText() } };
    this.#save(keyed);
    this.#deliver(keyed);
  }

  resume() {
    const saved = recall(this.id).waiting?.[this.role];
    if (saved && !this.waiting) this.#deliver(saved);
  }

  async #deliver(move) {
    this.waiting = move;
    this.listener.sending();
    const attempt = () => (move.creates ? withApiKey(move) : send(move));
    const tell = await untilAnswered(attempt, this.leaving).then(
      (response) => () => this.listener.made(move, response),
      (problem) => () => this.listener.refused(move, problem),
    );
    this.#save(undefined);
    this.waiting = null;
    tell();
  }

  #save(move) {
    remember(this.id, { waiting: { ...recall(this.id).waiting, [this.role]: move } });
  }
}
