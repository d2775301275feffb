// Contestants in turn: the big screen and the banker's console follow the game that the host has called up.

import { EmbeddedGame } from "../games/embedded.js";
import { setUsable } from "../live/guard.js";
import { h, moveButton, redraw, setText } from "../ui/dom.js";
import { leaderboard } from "./leaderboard.js";
import { nameOf } from "./standings.js";

/** The host's one button: it calls the next who has yet to finish, or with nobody left, finishes the room. */
export function nextContestant(hosting, roster, style) {
  const element = moveButton("", () => (next ? hosting.feature(next) : hosting.close()), style);
  let next;

  function update() {
    const { featured_seat: current, seats } = hosting.player.view;
    const rows = roster.current();
    const waiting = rows.filter(({ outcome, number }) => outcome === null && number !== current).sort((a, b) => a.number - b.number);
    next = waiting.find(({ number }) => number > current) ?? waiting[0];
    setText(element, next || !rows.length ? `${rows.some(({ game }) => game) || current ? "Next" : "First"} contestant` : "Show the results");
    setUsable(element, seats > 0 && rows.length > 0);
    return next?.number;
  }

  return { element, update };
}

export function turnScene(player, roster, hosting) {
  const { session } = player;
  const beside = leaderboard(player.view);
  const [onward, skip] = hosting ? [nextContestant(hosting, roster, "gold.big"), nextContestant(hosting, roster, "plain")] : [];
  const onStage = h("h2.on-stage.panel");
  const game = new EmbeddedGame(session, { onward: onward?.element, panels: [onStage, skip?.element, beside.elements] });
  const element = h("div.scene");
  const tools = h("span.tools");
  let roomVersion;

  function waitingFor(seat) {
    const held = seat && hosting?.tokenOf(seat.number);
    const start = held ? moveButton("Start their game", () => hosting.startGame(seat), "gold.big") : moveButton("Play for them", () => hosting.newLink(seat, true));
    const advice = !held && h("p.lead", {}, "Press Start on your phone.");
    return h("div.centred", {}, seat && [h("p.progress", {}, "Next up"), h("h2.hero", {}, nameOf(seat)), advice, hosting && h("div.row", {}, start, skipWaiting.element)]);
  }
  const skipWaiting = hosting && nextContestant(hosting, roster, "plain");

  function update() {
    const room = player.view;
    const seat = roster.current().find(({ number }) => number === room.featured_seat);
    const token = hosting ? hosting.tokenOf(room.featured_seat) : player.token;
    game.want(room.featured_game, hosting ? (token ? "player" : "watch") : player.role, token);
    if (room.version !== roomVersion) game.feed?.refresh(); // Any move in a seat's game changes the room too.
    roomVersion = room.version;

    const shown = game.feed?.view;
    beside.update(room);
    for (const control of [onward, skip, skipWaiting]) control?.update();
    if (skip) skip.element.hidden = Boolean(shown?.result);
    redraw(onStage, shown?.player, () => shown && h("bdi", {}, shown.player));
    redraw(element, [shown?.id, token, !room.featured_game && seat], () => game.stage?.element ?? waitingFor(!room.featured_game && seat));
    redraw(tools, [shown?.id, token], () => game.stage?.tools);
    return [room.featured_seat, shown?.id, game.stage?.update()];
  }

  return { element, tools, update, close: () => game.close() };
}
