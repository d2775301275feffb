// @ts-check
// The frame that every screen of the quiz shares. Its middle shows the question, the banker's call or the cases.
/** @import { OwnRound, QuizGame, QuizRoom } from "api" */
/** @import { Director } from "../../show/director.js" */
/** @import { Answer } from "./question.js" */
/** @import { Decision } from "./cases.js" */
import { t } from "../../i18n/translate.js";
import { telephone } from "../../show/telephone.js";
import { h, moveButton, redraw } from "../../ui/dom.js";
import { money } from "../../ui/money.js";
import { controlStrip, headline, sideColumn, stage } from "../../ui/stage.js";
import { isDecided } from "./beats.js";
import { casesCard } from "./cases.js";
import { questionCard } from "./question.js";

/** @typedef {QuizGame | QuizRoom} Quiz */

/**
 * What whoever is at this screen has to do with the round.
 * @typedef {object} Part
 * @property {(fields: Answer | Decision, label: string) => void} [send] Given if they can answer or decide now.
 * @property {OwnRound | null} [own] Their own last round.
 * @property {string} message
 */

/**
 * @param {Director<any>} director
 * @param {unknown[]} [panels] They stand beside the middle. Without them it is a phone's, which stages no call.
 */
export function quizBoard(director, panels) {
  const top = headline();
  const middle = h("div.middle");
  const controls = controlStrip();
  const element = stage(
    panels ? "quiz.wide" : "quiz",
    top.element,
    [middle, panels && sideColumn(panels)],
    controls,
  );

  /** @param {Part} part */
  function update({ send, own, message }) {
    /** @type {Quiz} */
    const quiz = director.shown;
    const { question, rounds } = quiz;
    const beat = director.beat?.name ?? "";
    const piece =
      panels && beat === "ring"
        ? "call"
        : quiz.phase === "decide" || isDecided(quiz)
          ? "cases"
          : question
            ? "question"
            : "start";
    const tally = "tally" in quiz && panels ? quiz.tally : null;
    const given = own?.round === question?.number ? own : null;
    Object.assign(element.dataset, { phase: quiz.phase, piece, beat });
    top.update(question ? t("quiz.progress", { round: question.number, rounds }) : "", message);
    const isRedrawn = redraw(
      middle,
      [piece, question, tally, quiz.cases, quiz.offer, given, Boolean(send)],
      () => {
        if (piece === "call") return telephone();
        if (piece === "cases") return casesCard(quiz, { send, given });
        if (!question) return h("h2.hero", {}, t("quiz.questions", { count: rounds }));
        return questionCard(question, { send, given: given?.answer, tally });
      },
    );
    if (isRedrawn) middle.querySelector("input")?.focus({ preventScroll: true });
  }

  return { element, middle, controls, update };
}

/**
 * The host's or the lone player's button between the prompts.
 * @param {import("../../session/player.js").Player<any>} player
 */
export function onwardButton(player) {
  const next = player.view.question ? t("quiz.next") : t("quiz.first");
  const [action, label, style] = player.can("ask")
    ? ["ask", next, "gold.big"]
    : ["offer", t("quiz.answerBanker"), "red.big"];
  return player.can(action) && moveButton(label, () => player.move(action, {}, label), style);
}

/**
 * How the round has gone for one player, once its question is marked.
 * @param {OwnRound} round
 * @param {string} currency
 */
export function ownRoundInWords({ right, deal, won }, currency) {
  if (!right) return t("quiz.wrong");
  if (won === null) return t("quiz.right");
  const values = { amount: money(won, currency) };
  return deal ? t("quiz.dealtFor", values) : t("quiz.caseHad", values);
}
