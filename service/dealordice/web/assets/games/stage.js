// One player's game of either kind, from its first move to the review and the check of its draws.

import { gameControls } from "../deal-or-no-deal/controls.js";
import { reviewInWords, reviewPanel } from "../deal-or-no-deal/review.js";
import { dealStage } from "../deal-or-no-deal/stage.js";
import { diceStage } from "../chuck-a-luck/stage.js";
import { DEAL, getSlowly, url } from "../live/api.js";
import { verdict } from "../proof/verdict.js";
import { h, redraw, panel } from "../ui/dom.js";
import { loaded } from "../ui/remote.js";

/** `onward` is offered once the game is over. `panels` stand beside the board. */
export function gameStage(player, onward, panels = []) {
  const ending = h("div.slot");
  const beside = [panels, ending];
  const stage =
    player.view.kind === DEAL ? dealStage(player, gameControls(player, onward), beside) : diceStage(player, onward, beside);

  function update() {
    redraw(ending, Boolean(player.view.result), () => player.view.result && endingPanels(player));
    return stage.update();
  }

  return { ...stage, update };
}

function endingPanels({ view, path }) {
  const review = () =>
    loaded(
      () => getSlowly(`${path}/review`),
      (found) => reviewInWords(found, view.rules.currency),
    );
  const transcript = h("a.button.plain", { href: url(`${path}/transcript`), download: "transcript.json" }, "Transcript");
  return [view.kind === DEAL && reviewPanel(review()), panel("Were the draws fair?", verdict(view), transcript)];
}
