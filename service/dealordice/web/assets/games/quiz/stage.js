// @ts-check
// One player's quiz, alone or as homework.
/** @import { QuizGame } from "api" */
/** @import { Player } from "../../session/player.js" */
/** @import { Surroundings } from "../game.js" */
import { t } from "../../i18n/translate.js";
import { fairnessPanel } from "../../proof/verdict.js";
import { confetti } from "../../show/confetti.js";
import { h, redraw } from "../../ui/dom.js";
import { amount } from "../../ui/money.js";
import { spotlight } from "../../ui/stage.js";
import { onwardButton, ownRoundInWords, quizBoard } from "./board.js";
import { dealButton } from "./cases.js";

/**
 * @param {Player<QuizGame>} player
 * @param {Surroundings} around
 */
export function gameStage(player, { onward, panels }) {
  const { currency } = player.view.rules;
  const score = h("section.panel.own-score", { "aria-label": t("quiz.winnings") });
  const fairness = h("div.slot");
  const board = quizBoard(player.feed.director, [score, panels, fairness]);

  /** @param {QuizGame} game */
  function message({ phase, question, last_round: own, correct, rounds }) {
    if (!question) return t("quiz.rules");
    if (phase === "answer") return t(`quiz.howToAnswer.${question.kind}`);
    if (phase === "decide") return t("quiz.dealOrPick");
    const ending = phase === "finished" ? t("quiz.gotRight", { correct, rounds }) : "";
    return `${own ? ownRoundInWords(own, currency) : ""} ${ending}`.trim();
  }

  function update() {
    const game = player.view;
    const action = ["answer", "decision"].find((each) => player.can(each));
    /** @type {((fields: object, label: string) => void) | undefined} */
    const send = action ? (fields, label) => player.move(action, { ...fields }, label) : undefined;
    const winnings = () => spotlight(t("quiz.winnings"), amount(game.score, currency));
    board.update({ send, own: game.last_round, message: message(game) });
    score.hidden = Boolean(game.result);
    redraw(score, game.score, winnings);
    redraw(fairness, Boolean(game.result), () => game.result && fairnessPanel(player));
    const isRedrawn = redraw(board.controls, [game.phase, game.round], () => {
      if (game.result) return [winnings(), onward, player.beat && game.score > 0 && confetti()];
      return action === "decision" && send ? dealButton(game, send) : onwardButton(player);
    });
    if (isRedrawn && !action && !document.querySelector("dialog"))
      board.controls.querySelector("button")?.focus();
    return [game.phase, game.round];
  }

  return { element: board.element, update };
}
