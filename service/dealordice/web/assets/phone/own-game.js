// A player's phone in a room where each has a game: waiting for their turn, and then the game.

import { EmbeddedGame } from "../games/embedded.js";
import { idIn } from "../live/feed.js";
import { h, moveButton, redraw } from "../ui/dom.js";

export function ownGameScene(seat) {
  const game = new EmbeddedGame(seat.session);
  const element = h("div.scene");
  const offStage = h("p.warning.off-stage", {}, "The banker is with another contestant.");

  function invitation({ featured_seat, rules }) {
    const start = (label, style) => moveButton(label, () => seat.startGame(), style);
    if (featured_seat === seat.view.number) return [h("h2.hero", {}, "It's your turn!"), start("Start my game", "gold.big")];
    // A human banker sees one game at a time, so with one there is no playing out of turn.
    const needsBanker = rules?.banker === "human";
    if (!featured_seat && !needsBanker)
      return [
        h("h2.hero", {}, "You're in."),
        h("p.lead", {}, "Start now, unless the host is calling players up in turn."),
        start("Start my game", "gold.big"),
      ];
    return [
      h("h2.hero", {}, "You're in."),
      h("p.lead", {}, "Wait for the host to call you up."),
      !needsBanker && start("Play now instead", "plain"),
    ];
  }

  function update() {
    const { room, view } = seat;
    // The host may have started it, and the room says so before the seat does.
    const path = view.game ?? (room.featured_seat === view.number ? room.featured_game : null);
    game.refreshOn(othersMoves(seat, game.feed?.view));
    game.want(path, "player", seat.token);
    const shown = game.feed?.view.id ?? path ?? [room.featured_seat === view.number, Boolean(room.featured_seat)];
    redraw(element, shown, () =>
      game.stage ? [game.stage.element, offStage] : h("div.centred", {}, path ? "Dealing…" : invitation(room)),
    );
    const isFeatured = idIn(room.featured_game ?? "") === game.feed?.view.id;
    offStage.hidden = room.rules?.banker !== "human" || isFeatured || Boolean(game.feed?.view.result);
    return [shown, game.stage?.update()];
  }

  return { element, update, close: () => game.close() };
}

/** The player's own moves bring the game with them. This changes when someone else may have moved it. */
function othersMoves({ session, room, view }, game) {
  const bankerMayMove = game?.rules?.banker === "human" && ["offer", "decide"].includes(game.phase);
  const endedElsewhere = Boolean(view.outcome && game && !game.result && session.ready);
  return [session.feed.connections, bankerMayMove && room.version, endedElsewhere];
}
