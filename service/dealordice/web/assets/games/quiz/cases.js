// @ts-check
// A round's cases: the offer against those that are closed, and then what each had.
/** @import { QuizGame, QuizRoom } from "api" */
import { t } from "../../i18n/translate.js";
import { h, moveButton } from "../../ui/dom.js";
import { amount, money } from "../../ui/money.js";
import { spotlight } from "../../ui/stage.js";

/** @typedef {{deal: boolean | null, case?: number | null}} Decision */
/** @typedef {(decision: Decision, label: string) => void} Send */

/**
 * @param {QuizGame | QuizRoom} quiz
 * @param {{send?: Send, given?: Decision | null}} parts With `send`, a closed case can be picked here.
 */
export function casesCard({ cases, prizes, offer, last_round: round, rules: { currency } }, { send, given }) {
  const counts = round && "picks" in round && offer === null ? round : undefined;
  const offered = offer ?? round?.offer ?? 0;
  const boxes = cases.map(({ number, state, amount: inside, label }) => {
    const name = t("quiz.case", { number });
    const marks = { "data-given": given?.case === number, "--place": number };
    if (inside !== null) {
      const picks = counts?.picks?.[number - 1];
      const tone = inside >= offered ? "more" : "less";
      const face = [
        h("small", {}, number),
        amount(inside, currency),
        label && h("small", {}, label),
        picks ? pickers(picks) : null,
      ];
      return h("div.box", { ...marks, "data-tone": tone, "data-state": state }, face);
    }
    if (!send) return h("div.box", marks, h("strong", {}, number));
    const onclick = () => send({ deal: false, case: number }, name);
    return h(
      "button.box",
      { ...marks, type: "button", "data-move": "true", "aria-label": name, onclick },
      h("strong", {}, number),
    );
  });
  const inPlay = prizes
    .filter(({ in_play }) => in_play)
    .map((prize) => h("li", {}, prize.label ?? money(prize.amount, currency)));
  return h(
    "div.cases-card",
    { "data-open": offer === null },
    h(
      "div.offered",
      {},
      spotlight(t("quiz.bankersOffer"), amount(offered, currency)),
      counts?.deals ? h("span.pickers", {}, t("quiz.chosenBy", { count: counts.deals })) : null,
    ),
    h("div.boxes-row", { "--count": cases.length }, boxes),
    offer !== null && h("div.in-play", {}, h("span.note", {}, t("quiz.stillHidden")), h("ul", {}, inPlay)),
  );
}

/**
 * @param {QuizGame | QuizRoom} quiz
 * @param {Send} send
 */
export function dealButton({ offer, rules }, send) {
  const label = t("quiz.dealFor", { amount: money(offer ?? 0, rules.currency) });
  return moveButton(label, () => send({ deal: true }, t("quiz.deal")), "green.big.take-offer");
}

/** @param {number} count */
function pickers(count) {
  return h("span.pickers", { role: "img", "aria-label": t("quiz.chosenBy", { count }) }, `× ${count}`);
}
