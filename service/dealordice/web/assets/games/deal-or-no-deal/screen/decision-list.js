// @ts-check
// Each player's decisions in a finished room: a line each, which opens into their review.

/** @import { ReviewedDecision, RoomReview, SeatReview } from "api" */

import { reviewInWords } from "../review.js";
import { t } from "../../../i18n/translate.js";
import { h, redraw } from "../../../ui/dom.js";
import { amount, money } from "../../../ui/money.js";
import { nameOf } from "../../../rooms/common.js";

/**
 * @param {RoomReview} review
 * @param {string} currency
 */
export function decisionList({ items, total }, currency) {
  if (!items.length) return h("p.note", {}, t("styleChart.nobodyPlayed"));
  return [
    h("p.note", {}, t("decisionList.key")),
    items.map((seat) => seatLine(seat, currency)),
    total > items.length && h("p.note", {}, t("standings.andMore", { count: total - items.length })),
  ];
}

/**
 * @param {SeatReview} seat
 * @param {string} currency
 */
function seatLine(seat, currency) {
  const review = h("div.review");
  // A room may have a thousand players, so each review is written only when it is opened.
  const ontoggle = () => redraw(review, seat.number, () => reviewInWords(seat, currency, false));
  const summary = h(
    "summary",
    {},
    h("strong", {}, nameOf(seat)),
    seat.score === null ? h("span.note", {}, t("standings.noScore")) : amount(seat.score, currency),
    h("span.choices", {}, seat.decisions.map(choiceMark)),
    h("span.note", {}, costInWords(seat, currency)),
  );
  return h("details.decided", { ontoggle }, summary, review);
}

/** @param {ReviewedDecision} decision */
function choiceMark({ choice, cost }) {
  const marks = { "data-costly": Boolean(cost), "data-sound": cost === 0 };
  return h("span", marks, t(`decisionList.choices.${choice}`), cost !== null && (cost ? " ✗" : " ✓"));
}

/**
 * Whoever answered nothing gave up nothing, but must not look the best for that.
 * @param {SeatReview} seat
 * @param {string} currency
 */
function costInWords({ decisions, given_up }, currency) {
  if (given_up === null || decisions.every(({ choice }) => choice === "silent")) return "";
  return t("decisionList.cost", { amount: money(given_up, currency) });
}
