// The big screen while a whole room plays one board, or one cage of dice.

import { diceMessage } from "../chuck-a-luck/messages.js";
import { bankersCall, offerSpotlights } from "../deal-or-no-deal/offer.js";
import { dealStage } from "../deal-or-no-deal/stage.js";
import { diceTray } from "../chuck-a-luck/die.js";
import { t } from "../i18n/translate.js";
import { h, redraw, show } from "../ui/dom.js";
import { controlStrip, headline, sideColumn, stage } from "../ui/stage.js";
import { leaderboard } from "./leaderboard.js";
import { splits, lastOfferSplit } from "./split.js";

export function boardScene(player, prompt) {
  const beside = leaderboard(player.view);
  const offerSpotlight = offerSpotlights();

  function drawControls(room) {
    if (room.phase === "offer") return bankersCall(player);
    if (room.phase === "decide") return [offerSpotlight(room), prompt.element];
    if (room.phase === "swap") return prompt.element;
    return lastOfferSplit(room);
  }

  const board = dealStage(player, drawControls, beside.elements);
  return { ...board, update: () => (beside.update(player.view), prompt.update(), board.update()) };
}

export function cageScene(player, prompt) {
  const beside = leaderboard(player.view);
  const tray = diceTray();
  const top = headline(tray.element);
  const split = h("div.betting");

  function update() {
    const room = player.view;
    const isEveryoneBroke = room.phase === "bet" && room.seats && !room.prompt.expected;
    tray.update(room);
    top.update("", isEveryoneBroke ? t("bigScreen.everyoneIsBroke") : diceMessage(room, player.role));
    redraw(split, room.rolls, () => splits(room));
    beside.update(room);
    prompt.update();
    return [room.prompt.number, room.phase];
  }

  return {
    element: stage("casino.cage", top.element, [split, sideColumn(beside.elements)], show(controlStrip(), prompt.element)),
    update,
  };
}
