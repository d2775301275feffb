// What a host does to a room and its seats, from whichever screen.

import { randomText } from "../live/api.js";
import { recall, remember } from "../live/memory.js";
import { confirm } from "../ui/dialogs.js";
import { address, openShare } from "../ui/share.js";

export class Hosting {
  constructor(player) {
    this.player = player;
  }

  lock(locked) {
    this.player.move("lock", { locked }, locked ? "Lock the room" : "Unlock the room");
  }

  add(name) {
    this.player.move("seats", { name, token: randomText() }, `Add ${name}`);
  }

  feature(seat) {
    this.player.move("feature", { number: seat?.number ?? null }, seat ? `Call ${seat.name}` : "Show the code");
  }

  startGame({ number, name }) {
    this.player.move("games", {}, `Start the game of ${name}`, { token: this.tokenOf(number) });
  }

  /** With `keep`, the host presses that seat's buttons from now on, and the link is not shown. */
  newLink(seat, keep = false) {
    const label = keep ? "Play for them" : "Make a new link";
    const send = () => this.player.move(`seats/${seat.number}/token`, {}, label, { seat, keep });
    confirm(
      keep ? `Play for ${seat.name}?` : `A new link for ${seat.name}?`,
      "They keep their game and score. The phone or screen that has their buttons now will lose them.",
      { [label]: send },
    );
  }

  remove({ number, name }) {
    const removal = (path, label) => () => this.#delete(path, label);
    confirm(`Remove ${name}?`, "Their score goes too. They can join again unless you lock the room.", {
      Remove: removal(`/seats/${number}`, `Remove ${name}`),
      "Remove them and all who joined later": removal(`/seats?after=${number - 1}`, `Remove ${name} and later arrivals`),
    });
  }

  close() {
    const lost =
      this.player.view.mode === "apart"
        ? "A game that is under way scores no more."
        : "Answers that are still secret do not count.";
    confirm("Finish now?", `The standings become final. ${lost}`, {
      "Finish and show the results": () => this.player.move("close", {}, "Finish"),
    });
  }

  rematch() {
    this.player.move("rematch", {}, "Rematch", { creates: true });
  }

  delete() {
    const consequence =
      "Its names, answers and results are erased for good. A rematch, or the game before one, is a room of its own: the lobby lists them.";
    confirm("Delete this room?", consequence, { "Delete for good": () => this.#delete("", "Delete the room") });
  }

  /** The host has the token of a seat that they added, or gave a new link. */
  tokenOf(number) {
    return recall(this.player.view.id).seatTokens?.[number];
  }

  /** The session calls this with each move that was made, even one that was sent before a reload. */
  made(move, response) {
    const { view, session } = this.player;
    const seat = move.action === "seats" ? response : move.seat;
    if (seat) {
      if (view.mode === "apart") this.#keepToken(seat.number, response.token);
      const link = {
        name: seat.name,
        hint: "Secret: whoever has it plays this seat.",
        fragment: address(view, "seat", response.token),
      };
      if (move.seat ? !move.keep : view.mode === "together") openShare("Their link", [link]);
    }
    if (move.action === "feature" && !response.featured_game && this.tokenOf(response.featured_seat)) {
      this.startGame({ number: response.featured_seat, name: "the next contestant" });
    }
    if (move.keep) this.startGame(move.seat);
    if (response.id !== view.id) session.feed.refresh(); // so as not to wait for the stream
  }

  /** A seat's token that was replaced from another screen is no use any more. */
  refused(move, problem) {
    const { view, token } = this.player;
    if (problem.code === "wrong_token" && move.token !== token) this.#keepToken(view.featured_seat, undefined);
  }

  #keepToken(number, token) {
    const { id } = this.player.view;
    remember(id, { seatTokens: { ...recall(id).seatTokens, [number]: token } });
  }

  #delete(ending, label) {
    const { session, path, token } = this.player;
    session.move({ method: "DELETE", path: path + ending, token, label });
  }
}
