// Contestants in turn: the big screen and the banker's console follow the game that the host has called up.

import { EmbeddedGame } from "../rooms/embedded.js";
import { t } from "../i18n/translate.js";
import { relabel, setUsable } from "../ui/guard.js";
import { confirm } from "../ui/dialogs.js";
import { h, moveButton, redraw } from "../ui/dom.js";
import { leaderboard, leadersPanel } from "../rooms/leaderboard.js";
import { nameOf } from "../rooms/common.js";

/** The host's one button: it calls the next who has yet to finish, or with nobody left, finishes the room.
 * `interrupted()` gives a game that this would take off the screen unfinished. */
export function nextContestant(hosting, roster, style, interrupted = () => null) {
  const element = moveButton("", press, style);
  let next;

  function press() {
    const seat = next,
      game = interrupted();
    const current = roster.current().find(({ number }) => number === hosting.player.view.featured_seat);
    const name = current?.name ?? game?.player;
    if (!seat) hosting.close();
    else if (!game) hosting.feature(seat);
    else if (hosting.player.session.game.blocksOthers?.(hosting.player.view, game))
      confirm(t("turns.notFinished", { name }), t("turns.othersWait"), {
        [t("hosting.remove")]: () => hosting.remove([{ number: hosting.player.view.featured_seat, name }]),
      });
    else
      confirm(t("turns.notFinished", { name }), t("turns.gameWaits"), {
        [t("hosting.callSeat", { name: seat.name })]: () => hosting.feature(seat),
      });
  }

  function update() {
    const { featured_seat: current } = hosting.player.view;
    const rows = roster.current();
    const waiting = rows
      .filter(({ outcome, number }) => outcome === null && number !== current)
      .sort((a, b) => a.number - b.number);
    const begun = current || rows.some(({ game }) => game);
    next = waiting.find(({ number }) => number > current) ?? waiting[0];
    const call = begun ? t("turns.nextContestant") : t("turns.firstContestant");
    relabel(element, next || !rows.length ? call : t("turns.showResults"));
    setUsable(element, rows.length > 0);
  }

  return { element, update };
}

export function turnScene(player, screen, stage, roster, hosting) {
  const beside = leaderboard(player.session);
  const soFar = leadersPanel(player.session.currency);
  const onward = hosting && nextContestant(hosting, roster, "gold.big");
  const skip = hosting && nextContestant(hosting, roster, "plain", () => game.feed?.view);
  const onStage = h("section.on-stage.panel");
  const game = new EmbeddedGame(player.session, stage, { onward: onward?.element, panels: [onStage, beside.elements] });
  const element = h("div.scene");
  const tools = h("span.tools");
  const takeOver = (seat) => moveButton(t("hosting.playForThem"), () => hosting.playFor(seat));

  function nextUp(seat, token) {
    const start =
      hosting && (token ? moveButton(t("turns.startTheirGame"), () => hosting.startGame(seat), "gold.big") : takeOver(seat));
    const advice = hosting && !token && h("p.note", {}, t("turns.pressStart"));
    return h(
      "div.next-up",
      {},
      h("div.announcement", {}, h("p.progress", {}, t("turns.nextUp")), h("h2.hero", {}, nameOf(seat)), h("div.row", {}, start, skip?.element), advice),
      h("section.panel.stakes-on-offer", {}, screen.stakes(player.view)),
      soFar.element,
    );
  }

  function contestant(shown, seat, token) {
    const controls = hosting &&
      !shown.result && [!token && [h("p.note", {}, t("turns.otherDevice")), seat && takeOver(seat)], skip.element];
    return [h("h2", {}, h("bdi", {}, shown.player ?? seat?.name)), controls];
  }

  function update() {
    const room = player.view;
    const seat = roster.current().find(({ number }) => number === room.featured_seat);
    const token = hosting ? hosting.tokenOf(room.featured_seat) : player.token;
    game.refreshOn(room.version); // Any move in a seat's game changes the room too.
    game.want(room.featured_game, hosting ? (token ? "player" : "watch") : player.role, token);

    const shown = game.feed?.view,
      awaited = !room.featured_game && seat;
    const state = [shown?.id, token, seat?.number];
    if (!game.isUntold) beside.update(room);
    soFar.update(room);
    onward?.update();
    skip?.update();
    redraw(onStage, [state, shown?.phase === "finished"], () => shown && contestant(shown, seat, token));
    redraw(
      element,
      [shown?.id, token, awaited?.number],
      () => game.stage?.element ?? (awaited && nextUp(seat, token)),
    );
    redraw(tools, state, () => game.stage?.tools);
    return [state, game.stage?.update()];
  }

  return { element, tools, update, close: () => game.close() };
}
