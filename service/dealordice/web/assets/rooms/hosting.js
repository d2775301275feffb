// @ts-check
// What a host does to a room and its seats. Each of these is sent once, now or never, and nothing is kept for later.

/** @import { Player } from "../live/player.js" */
/** @import { Problem } from "../live/problems.js" */
/** @import { Move, Room } from "../live/types.js" */

import { randomText } from "../live/api.js";
import { withApiKey } from "../live/api-key.js";
import { recall, remember } from "../live/memory.js";
import { confirm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { address, openShare } from "../ui/share.js";
import { nameOf } from "./standings.js";

/** @typedef {{number: number, name: string}} NamedSeat */

export class Hosting {
  /** @param {Player<Room>} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {boolean} locked */
  lock(locked) {
    this.#post("lock", { locked }, locked ? "Lock the room" : "Unlock the room");
  }

  /**
   * The server settles the open prompt when the time is up, even if this page has gone.
   * @param {number | null} seconds Null stops the clock.
   * @param {string} label
   */
  countdown(seconds, label) {
    this.#post("countdown", seconds ? { seconds, settle: true } : {}, label);
  }

  /**
   * Gives whether they were added.
   * @param {string} name
   */
  async add(name) {
    const seat = await this.#post("seats", { name, token: randomText() }, `Add ${name}`);
    if (!seat) return false;
    if (this.player.view.mode === "apart") this.#keepToken(seat.number, seat.token);
    else this.#showLink(seat, seat.token, false);
    return true;
  }

  /** @param {NamedSeat | null} seat */
  async feature(seat) {
    const room = await this.#post(
      "feature",
      { number: seat?.number ?? null },
      seat ? `Call ${seat.name}` : "Show the code",
    );
    if (room && seat && !room.featured_game && this.tokenOf(seat.number)) await this.startGame(seat);
  }

  /** @param {NamedSeat} seat */
  async startGame({ number, name }) {
    const { player } = this;
    const move = player.prepare("games", {}, `Start the game of ${name}`);
    await player.session.sendOnce({ ...move, token: this.tokenOf(number) });
  }

  /** @param {NamedSeat} seat */
  newLink(seat) {
    this.#replaceToken(seat, `A new link for ${seat.name}?`, "Make a new link", ({ token, answer_voided }) =>
      this.#showLink(seat, token, answer_voided),
    );
  }

  /**
   * The host presses that seat's buttons from now on.
   * @param {NamedSeat} seat
   */
  playFor(seat) {
    this.#replaceToken(seat, `Play for ${seat.name}?`, "Play for them", () => this.startGame(seat));
  }

  /**
   * @param {NamedSeat} seat
   * @param {NamedSeat[]} later Those who joined after them, in order. Anyone who joins from now on stays.
   */
  remove({ number, name }, later) {
    const last = later.at(-1);
    const names = later.map((seat, place) => [place > 0 && ", ", nameOf(seat)]);
    const consequence = [
      "Their score goes too. They can join again unless you lock the room.",
      last &&
        h(
          "span.leaving-names",
          { tabindex: 0 },
          h("strong", {}, `${later.length.toLocaleString("en-US")} joined later: `),
          names,
        ),
    ];
    confirm(`Remove ${name}?`, consequence, {
      Remove: () => this.#delete(`seats/${number}`, `Remove ${name}`),
      ...(last && {
        "Remove them and all who joined later": () =>
          this.#delete(
            `seats?after=${number - 1}&through=${last.number}`,
            `Remove ${name} and ${later.length} more`,
          ),
      }),
    });
  }

  close() {
    const apart = this.player.view.mode === "apart";
    const lost = apart
      ? "A game that is under way scores no more."
      : "Answers that are still secret do not count.";
    confirm("Finish now?", `The standings become final. ${lost}`, {
      "Finish and show the results": () => this.#post("close", {}, "Finish"),
    });
  }

  rematch() {
    this.player.session.sendOnce(this.player.prepare("rematch", {}, "Rematch"), { sender: withApiKey });
  }

  delete() {
    const consequence =
      "Its names, answers and results are erased for good. A rematch, or the game before one, is a room of its own: the lobby lists them.";
    confirm("Delete this room?", consequence, {
      "Delete for good": () => this.#delete("", "Delete the room"),
    });
  }

  /**
   * In `apart`, the host has the token of a seat that they added, or gave a new link.
   * @param {number} number
   * @returns {string | undefined}
   */
  tokenOf(number) {
    return recall(this.player.view.id).seatTokens?.[number];
  }

  /**
   * A seat's token that was replaced from another screen is no use any more.
   * @param {Move} move
   * @param {Problem} problem
   */
  refused(move, problem) {
    const seat = this.player.view.featured_seat;
    if (problem.code === "wrong_token" && seat && move.token === this.tokenOf(seat))
      this.#keepToken(seat, undefined);
  }

  /**
   * @param {NamedSeat} seat
   * @param {string} question
   * @param {string} label
   * @param {(replaced: {token: string, answer_voided: boolean}) => void} then
   */
  #replaceToken(seat, question, label, then) {
    const consequence = [
      "They keep their game and score. The phone or screen that has their buttons now will lose them.",
      this.player.view.prompt && " If they have answered the open question, they must answer it again.",
    ];
    confirm(question, consequence, {
      [label]: async () => {
        const replaced = await this.#post(`seats/${seat.number}/token`, {}, label);
        if (!replaced) return;
        if (this.player.view.mode === "apart") this.#keepToken(seat.number, replaced.token);
        then(replaced);
      },
    });
  }

  /**
   * @param {NamedSeat} seat
   * @param {string} token
   * @param {boolean} answerVoided
   */
  #showLink({ name }, token, answerVoided) {
    const { view, session } = this.player;
    if (session.leaving.aborted) return;
    const fragment = address(view, answerVoided ? "seat/again" : "seat", token);
    const warning =
      answerVoided &&
      h("p.warning", {}, "Their answer to the open question was cancelled. They must answer again.");
    openShare("Their link", [{ name, hint: "Secret: whoever has it plays this seat.", fragment }], warning);
  }

  /**
   * @param {number} number
   * @param {string | undefined} token
   */
  #keepToken(number, token) {
    const { id } = this.player.view;
    remember(id, { seatTokens: { ...recall(id).seatTokens, [number]: token } });
    this.player.session.changed();
  }

  /**
   * @param {string} action
   * @param {Record<string, unknown>} fields
   * @param {string} label
   */
  #post(action, fields, label) {
    return this.player.session.sendOnce(this.player.prepare(action, fields, label));
  }

  /**
   * @param {string} part
   * @param {string} label
   */
  #delete(part, label) {
    return this.player.session.sendOnce(this.player.prepare(part, {}, label), { method: "DELETE" });
  }
}
