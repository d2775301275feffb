// @ts-check
// The big screen while a whole room bets on one cage of dice.

/** @import { DiceRoom } from "api" */
/** @import { Player } from "../live/player.js" */
/** @import { promptControls } from "./prompt.js" */

import { diceHeadline, rollOnShow } from "../chuck-a-luck/headline.js";
import { diceMessage } from "../chuck-a-luck/messages.js";
import { paidLists } from "../chuck-a-luck/paid.js";
import { t } from "../i18n/translate.js";
import { h, redraw, show } from "../ui/dom.js";
import { controlStrip, sideColumn, stage } from "../ui/stage.js";
import { biggestWinner } from "./biggest-winner.js";
import { leaderboard } from "./leaderboard.js";
import { lastSplit } from "./split.js";

/**
 * @param {Player<DiceRoom>} player
 * @param {ReturnType<typeof promptControls>} prompt
 */
export function cageScene(player, prompt) {
  const { director } = player.feed;
  const beside = leaderboard(player.view);
  const top = diceHeadline(director);
  const outcome = h("div.betting");
  const paid = paidLists(player.view.table);
  const winner = biggestWinner(player.session);

  function update() {
    const room = player.view;
    const isEveryoneBroke = room.phase === "bet" && room.seats && !room.prompt?.expected;
    const roll = rollOnShow(director);
    top.update(isEveryoneBroke ? t("bigScreen.everyoneIsBroke") : diceMessage(room, player.role));
    winner.update(room);
    redraw(outcome, roll, () => roll && [winner.element, paid(roll.dice), lastSplit(room)]);
    beside.update(room);
    prompt.element.hidden = room.phase === "finished";
    prompt.update();
    return [room.prompt?.number, room.phase];
  }

  const controls = show(controlStrip(), prompt.element);
  return {
    element: stage("casino.cage", top.element, [outcome, sideColumn(beside.elements)], controls),
    update,
  };
}
