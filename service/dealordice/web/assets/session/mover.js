// @ts-check
// Sends moves, one at a time and in order, by one rule: a move is sent only while the person still means it.
//
// They stop meaning it when they cancel it or answer its question differently, and after 15 seconds they are asked.
// Until then it is sent again and again, after a reload too. If it stops being meant when it may already have been
// made, the mover finds out, and says so.

/** @import { Outbox } from "./outbox.js" */
/** @import { Problem } from "../client/problems.js" */
/** @import { Move, View } from "../client/views.js" */
/** @import { Game } from "../games/game.js" */

import { t } from "../i18n/translate.js";
import { backOff, send } from "../client/api.js";
import { wasMade } from "./effects.js";
import { labelOf, missedItsPrompt } from "./labels.js";
import { isMeant, isOverdue } from "./outbox.js";
import { asProblem } from "../client/problems.js";

/**
 * @typedef {object} MoverListener
 * @property {AbortSignal} leaving
 * @property {(path: string) => View | undefined} viewAt
 * @property {() => void} changed
 * @property {() => Promise<void>} refresh
 * @property {(move: Move, response?: any) => Promise<void>} made With no response, if that was lost.
 * @property {(move: Move, problem: Problem) => Promise<void>} refused
 * @property {(text: string) => void} report
 */

export class Mover {
  #game;
  #outbox;
  #listener;
  #running = false;
  /** @type {Set<string>} */
  #reports = new Set();

  /**
   * @param {Game} game
   * @param {Outbox} outbox
   * @param {MoverListener} listener
   */
  constructor(game, outbox, listener) {
    this.#game = game;
    this.#outbox = outbox;
    this.#listener = listener;
  }

  /** @param {Move} move */
  add(move) {
    let isRepeat = false;
    for (const earlier of this.#outbox.moves.filter(({ withdrawn }) => !withdrawn)) {
      const sameQuestion = earlier.question === move.question;
      if (sameQuestion && earlier.choice === move.choice) {
        isRepeat = true;
        this.#outbox.update(earlier, { pressedAt: move.pressedAt });
      } else if (sameQuestion && move.isAnswer) {
        this.#outbox.remove(earlier); // The server keeps only a seat's last answer.
      } else if (sameQuestion || (isOverdue(earlier) && earlier.token === move.token)) {
        this.#outbox.update(earlier, { withdrawn: true });
      }
    }
    if (!isRepeat) this.#outbox.moves = [...this.#outbox.moves, move];
    this.run();
  }

  /** @param {Move[]} moves */
  cancel(moves) {
    for (const move of moves) this.#outbox.update(move, { withdrawn: true });
    this.run();
  }

  /**
   * The person has said that they still mean these.
   * @param {Move[]} moves
   */
  renew(moves) {
    for (const move of moves) this.#outbox.update(move, { pressedAt: Date.now() });
    this.run();
  }

  /** Works through the outbox, until all that is left there is for the person to decide. */
  async run() {
    this.#listener.changed();
    if (this.#running) return;
    this.#running = true;
    try {
      for (let move = this.#next(); move; move = this.#next()) {
        try {
          await (isMeant(move) ? this.#deliver(move) : this.#check(move));
        } catch (error) {
          asProblem(error);
          await backOff();
        }
        this.#listener.changed();
      }
    } finally {
      this.#running = false;
    }
    // Not sooner, or a later move would change the question, which clears what is said.
    if (this.#reports.size) this.#listener.report([...this.#reports].join(" "));
    this.#reports.clear();
  }

  /** @param {Move} move */
  #labelOf(move) {
    return labelOf(this.#game, move);
  }

  #next() {
    if (this.#listener.leaving.aborted) return undefined;
    return this.#outbox.moves.find((move) => !isOverdue(move) || move.unconfirmed);
  }

  /**
   * Sends it once. It throws if that is worth trying again.
   * @param {Move} move
   */
  async #deliver(move) {
    this.#outbox.update(move, { unconfirmed: true });
    let response;
    try {
      response = await send(this.#requestFor(move));
    } catch (error) {
      const problem = asProblem(error);
      if (problem.retryable) throw problem;
      return this.#refused(move, problem);
    }
    return this.#made(move, response);
  }

  /** @param {Move} move */
  #requestFor({ id, subject, action, body, token, seen, keyless }) {
    /** @type {Record<string, string>} */
    const headers = keyless ? {} : { "Idempotency-Key": id };
    if (seen.version !== undefined) {
      const view = this.#listener.viewAt(subject);
      const inTime = view && this.#game.moves[action]?.isInTime?.(view, seen);
      headers["If-Match"] = `"${inTime ? Math.max(view.version, seen.version) : seen.version}"`;
    }
    return { path: `${subject}/${action}`, body, token, headers };
  }

  /**
   * Finds out what became of a move that is withdrawn or overdue.
   * @param {Move} move
   */
  async #check(move) {
    const made = move.unconfirmed ? await wasMade(this.#game, move) : false;
    if (made) return this.#made(move);
    if (!this.#outbox.find(move)?.withdrawn) return this.#outbox.update(move, { unconfirmed: false });
    this.#outbox.remove(move);
    if (move.isAnswer) await this.#listener.refresh(); // An answer that this one replaced may stand.
    if (made === undefined)
      this.#reports.add(t("moveNotices.mayHaveBeenMade", { move: this.#labelOf(move) }));
  }

  /**
   * @param {Move} move
   * @param {unknown} [response]
   */
  async #made(move, response) {
    if (this.#listener.leaving.aborted) return; // It stays stored, and the next visit finds that it was made.
    if (this.#outbox.find(move)?.withdrawn) this.#reportTooLateToWithdraw(move);
    this.#outbox.remove(move);
    await this.#listener.made(move, response);
  }

  /** @param {Move} move */
  #reportTooLateToWithdraw(move) {
    const replacement = this.#outbox.moves.find(
      (other) => other.question === move.question && !other.withdrawn,
    );
    const isOver = replacement && !move.isAnswer && !this.#game.moves[move.action]?.canBeCorrected;
    if (isOver) this.#outbox.remove(replacement);
    if (replacement?.choice === move.choice) return;
    this.#reports.add(
      isOver
        ? t("moveNotices.alreadyMadeSoNotSent", {
            move: this.#labelOf(move),
            replacement: this.#labelOf(replacement),
          })
        : t("moveNotices.alreadyMade", { move: this.#labelOf(move) }),
    );
  }

  /**
   * @param {Move} move As it was before this attempt.
   * @param {Problem} problem
   */
  async #refused(move, problem) {
    const missedPrompt = move.isAnswer && ["prompt_closed", "room_finished"].includes(problem.code);
    // An answer has no key, so its retry is refused even if an earlier attempt was in time.
    const made = missedPrompt && move.unconfirmed ? await wasMade(this.#game, move) : false;
    if (made) return this.#made(move);
    if (this.#listener.leaving.aborted) return;
    const stored = this.#outbox.find(move);
    this.#outbox.remove(move);
    await this.#listener.refused(move, problem);
    if (!stored || stored.withdrawn) return;
    this.#reports.add(
      missedPrompt ? missedItsPrompt(this.#game, move, made === false) : problem.about(this.#labelOf(move)),
    );
  }
}
