// Deal or No Deal on one board, a game's or a room's: the prizes on both sides, and the message, cases and controls between.

import { t } from "../i18n/translate.js";
import { h, redraw, show } from "../ui/dom.js";
import { controlStrip, headline, sideColumn, stage } from "../ui/stage.js";
import { bankerConsole } from "./banker.js";
import { caseGrid } from "./cases.js";
import { oddsPanel } from "./odds.js";
import { boardMessage, boardQuestion, roundCaption } from "./offer.js";
import { prizeBoard } from "./prizes.js";

/** `drawControls(view)` is called for each new question. `panels` stand beside the board. */
export function dealStage(player, drawControls, panels) {
  const top = headline();
  const cases = caseGrid(player);
  const prizes = prizeBoard(player.view);
  const odds = oddsPanel(player);
  const suggestions = h("div.slot");
  const controls = controlStrip();
  const element = stage(
    "show",
    top.element,
    [cases.element, prizes.element, sideColumn(suggestions, odds.element, panels)],
    controls,
  );
  let desk;

  function update() {
    const { view } = player;
    element.dataset.phase = view.phase;
    top.update(view.phase === "finished" ? t("dealBoard.finalReveal") : roundCaption(view), boardMessage(view, player.role));
    prizes.update(view);
    cases.update();
    odds.update();

    // The console lasts the whole round, so that what is typed outlives the offer that it corrects.
    const offering = player.role === "banker" && ["offer", "decide"].includes(view.phase);
    const redrawn = redraw(controls, offering ? view.round : boardQuestion(view), () => {
      desk = offering ? bankerConsole(player) : undefined;
      show(suggestions, desk?.suggestions);
      return desk?.element ?? drawControls(view);
    });
    desk?.update();
    element.classList.toggle("offering", offering);
    if (redrawn) takeFocus();
    // The pick and the first openings are one run of taps, which no pause may break.
    return boardQuestion(view.phase === "pick" ? { ...view, phase: "open" } : view);
  }

  function takeFocus() {
    controls.previousElementSibling.scrollTop = 0;
    if (player.view.turn !== player.role || document.querySelector("dialog")) return;
    if (player.can("open")) cases.focus();
    else (controls.querySelector(".phone, input") ?? controls).focus({ preventScroll: true });
  }

  return { element, tools: odds.toggle, update };
}
