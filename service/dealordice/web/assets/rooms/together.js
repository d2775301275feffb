// The big screen while a whole room plays one board, or one cage of dice.

import { diceMessage } from "../chuck-a-luck/messages.js";
import { bankersCall, offerSpotlights } from "../deal-or-no-deal/offer.js";
import { dealStage } from "../deal-or-no-deal/stage.js";
import { paidLists } from "../chuck-a-luck/paid.js";
import { diceTray } from "../chuck-a-luck/die.js";
import { t } from "../i18n/translate.js";
import { h, redraw, show } from "../ui/dom.js";
import { controlStrip, headline, sideColumn, stage } from "../ui/stage.js";
import { biggestWinner } from "./biggest-winner.js";
import { leaderboard } from "./leaderboard.js";
import { lastSplit } from "./split.js";

export function boardScene(player, prompt) {
  const beside = leaderboard(player.view);
  const offerSpotlight = offerSpotlights();

  function drawControls(room) {
    if (room.phase === "offer") return bankersCall(player);
    if (room.phase === "decide") return [offerSpotlight(room), prompt.element];
    if (room.phase === "swap") return prompt.element;
    return lastSplit(room);
  }

  const board = dealStage(player, drawControls, beside.elements);

  function update() {
    if (player.view.phase !== "finished") beside.update(player.view); // The podium tells who won.
    prompt.update();
    return board.update();
  }

  return { ...board, update };
}

export function cageScene(player, prompt) {
  const beside = leaderboard(player.view);
  const tray = diceTray();
  const top = headline(tray.element);
  const outcome = h("div.betting");
  const paid = paidLists(player.view.table);
  const winner = biggestWinner(player.session);

  function update() {
    const room = player.view;
    const isEveryoneBroke = room.phase === "bet" && room.seats && !room.prompt.expected;
    const isRolling = player.beat?.name === "rolling";
    const roll = !isRolling && room.phase !== "roll" && room.last_roll;
    tray.update(room, isRolling);
    winner.update(room);
    if (isRolling) top.update("", t("diceRoom.noMoreBets"));
    else top.update("", isEveryoneBroke ? t("bigScreen.everyoneIsBroke") : diceMessage(room, player.role));
    redraw(outcome, roll, () => roll && [winner.element, paid(roll.dice), lastSplit(room)]);
    beside.update(room);
    prompt.element.hidden = room.phase === "finished";
    prompt.update();
    return [room.prompt?.number, room.phase];
  }

  return {
    element: stage("casino.cage", top.element, [outcome, sideColumn(beside.elements)], show(controlStrip(), prompt.element)),
    update,
  };
}
