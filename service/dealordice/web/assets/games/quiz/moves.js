// @ts-check
// Every move of the quiz: its name, what it answers, and how a later view shows that it was made.
/** @import { QuizGame, QuizRoom, QuizSeat } from "api" */
/** @import { Move } from "../../client/views.js" */
/** @import { MoveRule } from "../game.js" */
import { isRoom } from "../../client/views.js";
import { t } from "../../i18n/translate.js";

/** @typedef {QuizGame | QuizRoom} Quiz */

/** @type {(view: Quiz, move: Move) => boolean} */
const hasMovedOn = ({ phase, round }, { seen }) => phase !== seen.phase || round !== seen.round;

/** @type {(given: any, body: Move["body"], names: string[]) => boolean} */
const isSame = (given, body, names) =>
  Boolean(given) && names.every((name) => (given[name] ?? null) === (body[name] ?? null));

/** @type {Record<string, MoveRule<Quiz>>} */
export const moves = {
  ask: { name: () => t("quiz.next"), inRoom: ({ round }) => ({ round }), isShown: hasMovedOn },
  answer: {
    name: () => t("quiz.anAnswer"),
    draws: (view) => !isRoom(view),
    isChoice: true,
    isShown: (view, { body, seen }) =>
      !isRoom(view) &&
      view.last_round?.round === seen.round &&
      isSame(view.last_round?.answer, body, ["choice", "text"]),
    answer: {
      isShown: (/** @type {QuizSeat} */ { answer }, body, isOpen) =>
        isOpen ? isSame(answer, body, ["choice", "text"]) : undefined,
      question: ({ seen }) => ["question", { round: seen.round }],
    },
  },
  offer: { name: () => t("quiz.answerBanker"), inRoom: ({ round }) => ({ round }), isShown: hasMovedOn },
  decision: {
    name: (body) => (body.deal ? t("quiz.deal") : t("quiz.case", { number: body.case })),
    isChoice: true,
    isShown: ({ last_round: round }, { body, seen }) =>
      round?.round === seen.round && isSame(round, body, ["deal", "case"]),
    answer: {
      isShown: (/** @type {QuizSeat} */ { answer }, body, isOpen) =>
        isOpen ? isSame(answer, body, ["deal", "case"]) : undefined,
      question: ({ seen }) => ["question", { round: seen.round }],
    },
  },
  settle: {
    name: () => t("moveNames.settle"),
    draws: ({ phase }) => phase === "answer",
    namesPrompt: true,
    isShown: hasMovedOn,
  },
};
