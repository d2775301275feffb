// @ts-check
// One player's game of cases, from the pick to the review and the check of its draws.

/** @import { DealGame, Review } from "api" */
/** @import { Player } from "../../../session/player.js" */
/** @import { Surroundings } from "../../game.js" */

import { fairnessPanel } from "../../../proof/verdict.js";
import { h, redraw } from "../../../ui/dom.js";
import { loaded } from "../../../ui/remote.js";
import { laterOffersPanel } from "../playing-out.js";
import { reviewInWords, reviewPanel } from "../review.js";
import { yardstickQuery } from "../yardstick.js";
import { dealStage } from "./board.js";
import { gameControls } from "./controls.js";

/**
 * @param {Player<DealGame>} player
 * @param {Surroundings} around
 */
export function gameStage(player, { onward, panels, banker }) {
  const [ending, review] = [h("div.slot"), h("div.slot")];
  const stage = dealStage(player, gameControls(player, onward), [panels, ending, review], banker);

  function update() {
    const isOver = Boolean(player.view.result) && player.beat?.name !== "last-case";
    redraw(ending, isOver, () => isOver && [laterOffersPanel(player.view), fairnessPanel(player)]);
    redraw(review, isOver && yardstickQuery(player.session), () => isOver && gameReview(player));
    return stage.update();
  }

  return { ...stage, update };
}

/** @param {Player<DealGame>} player */
function gameReview({ view, feed, role, session }) {
  const draw = (/** @type {Review} */ review) =>
    reviewInWords(review, view.rules.currency, role === "player");
  return reviewPanel(loaded(() => feed.read(`review?${yardstickQuery(session)}`), draw));
}
