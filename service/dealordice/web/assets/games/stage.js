// One player's game of either kind, from its first move to the review and the check of its draws.

import { chosenAttitude } from "../deal-or-no-deal/attitude.js";
import { gameControls } from "../deal-or-no-deal/controls.js";
import { laterOffersPanel } from "../deal-or-no-deal/playing-out.js";
import { reviewInWords, reviewPanel, reviewPath } from "../deal-or-no-deal/review.js";
import { dealStage } from "../deal-or-no-deal/stage.js";
import { diceStage } from "../chuck-a-luck/stage.js";
import { t } from "../i18n/translate.js";
import { DEAL, getSlowly, url } from "../live/api.js";
import { verdict } from "../proof/verdict.js";
import { h, redraw } from "../ui/dom.js";
import { loaded } from "../ui/remote.js";

/** `onward` is offered once the game is over. `panels` stand beside the board. `tvBanker` is as for `dealStage`. */
export function gameStage(player, onward, panels = [], tvBanker = undefined) {
  const laterOffers = h("div.slot");
  const fairness = h("div.slot");
  const review = h("div.slot");
  const beside = [panels, laterOffers, fairness, review];
  const stage =
    player.view.kind === DEAL
      ? dealStage(player, gameControls(player, onward), beside, tvBanker)
      : diceStage(player, onward, beside);

  function update() {
    const isOver = Boolean(player.view.result) && player.beat?.name !== "last-case";
    redraw(laterOffers, isOver, () => isOver && player.view.kind === DEAL && laterOffersPanel(player.view));
    redraw(fairness, isOver, () => isOver && fairnessPanel(player));
    redraw(review, isOver && chosenAttitude(), () => isOver && player.view.kind === DEAL && gameReview(player));
    return stage.update();
  }

  return { ...stage, update };
}

function fairnessPanel({ view, path }) {
  const download = { href: url(`${path}/transcript`), download: t("gamePage.transcriptFile") };
  const transcript = h("a.button.plain", download, t("gamePage.transcript"));
  return h("section.fairness.panel", {}, h("h2", {}, t("proof.title")), verdict(view), transcript);
}

function gameReview({ view, path, role }) {
  const draw = (review) => reviewInWords(review, view.rules.currency, role === "player");
  return reviewPanel(loaded(() => getSlowly(reviewPath(path)), draw));
}
