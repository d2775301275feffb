// @ts-check
// The check of the quiz: each question's board follows from the seeds, and is the one that this browser was shown.
/** @import { QuizGame, QuizRoom } from "api" */
/** @import { Proof } from "../game.js" */
import { t } from "../../i18n/translate.js";
import { shuffled } from "../../proof/draws.js";

/** @typedef {{number: number, amount: number, label: string | null}} Opened */
/** @typedef {{round: number, client_seed: string, cases: Opened[], by?: string}} Opening */

const CASES_A_ROUND = 100; // More than any board has, so that a round and a case make one number.

/** @type {(events: any[]) => Opening[]} */
const openingsIn = (events) => events.filter(({ cases }) => cases);

/** @type {Proof} */
export const proof = {
  drawsShown(/** @type {QuizGame | QuizRoom} */ { question, cases }) {
    const opened = cases.filter(({ state }) => state === "opened");
    const first = (question?.number ?? 0) * CASES_A_ROUND;
    return { cases: Object.fromEntries(opened.map(({ number, amount }) => [first + number, amount])) };
  },

  findFault(/** @type {QuizGame | QuizRoom} */ { prizes }, events, seen, drawer) {
    /** @type {Map<string, number>} */
    const amounts = new Map();
    let inForce = "";
    for (const { round, client_seed: seed, cases, by } of openingsIn(events)) {
      const drawn = shuffled(prizes, drawer(seed, round));
      // With a seed of its own, the server could choose the board. So could a seed that changed once cases were picked.
      const isFixed = by === "clock" || amounts.has(String(round * CASES_A_ROUND + prizes.length));
      const isWrong = cases.some(
        ({ number, amount, label }) =>
          drawn[number - 1].amount !== amount || drawn[number - 1].label !== label,
      );
      if (isWrong || (isFixed && seed !== inForce)) return t("quizProof.wrongBoard", { round });
      for (const { number, amount } of cases) amounts.set(String(round * CASES_A_ROUND + number), amount);
      inForce = seed;
    }
    const unlike = Object.entries(seen.cases ?? {}).find(([place, shown]) => amounts.get(place) !== shown);
    return unlike && t("quizProof.notShown", { round: Math.floor(Number(unlike[0]) / CASES_A_ROUND) });
  },

  clockCaveats: (moves) => (openingsIn(moves).length ? [t("quizProof.clock")] : []),

  promptsIn: ({ rounds }) => rounds,
};
