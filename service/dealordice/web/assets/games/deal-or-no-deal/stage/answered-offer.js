// @ts-check
// Advice that was held back. A board's own analysis has moved on by then, so the position is sent in full.

/** @import { Advice, DealGame, DealRoom } from "api" */
/** @typedef {DealGame | DealRoom} Board */

import { t } from "../../../i18n/translate.js";
import { send } from "../../../client/api.js";
import { asProblem } from "../../../client/problems.js";
import { h } from "../../../ui/dom.js";
import { money } from "../../../ui/money.js";
import { loaded } from "../../../ui/remote.js";

const SOLVER_LIMIT_MS = 60_000;

/**
 * Null unless the last offer has been answered, and no case has been opened since.
 * @param {Board} view
 * @param {number} riskAversion
 */
export function adviceOnAnsweredOffer({ kind, offers, prizes, rules }, riskAversion) {
  const offer = offers.at(-1);
  if (!offer || offer.accepted === null) return null;
  const { rounds, banker, banker_options, swap, currency } = rules;
  const remaining = prizes.filter(({ in_play }) => in_play).map(({ amount }) => amount);
  const openedThen = rounds.slice(0, offer.round).reduce((sum, cases) => sum + cases, 0);
  if (remaining.length !== prizes.length - openedThen) return null;

  const board = {
    prizes: prizes.map(({ amount }) => amount),
    rounds,
    banker,
    banker_options,
    swap,
    currency,
  };
  const position = { ...board, remaining, offer: offer.amount, risk_aversion: riskAversion };
  return loaded(
    () => analyse(kind, position),
    (/** @type {Advice | null | undefined} */ advice) => describe(advice, offer.amount, currency),
  );
}

/**
 * Undefined on a server that wants its API key for this, which a screen in a hall does not have.
 * @param {string} kind
 * @param {object} body
 */
async function analyse(kind, body) {
  try {
    return (await send({ path: `${kind}/analysis`, body, timeLimit: SOLVER_LIMIT_MS })).advice;
  } catch (error) {
    if (asProblem(error).code === "api_key_required") return undefined;
    throw error;
  }
}

/**
 * @param {Advice | null | undefined} advice
 * @param {number} offer
 * @param {string} currency
 */
function describe(advice, offer, currency) {
  if (advice === undefined) return h("p.note", {}, t("heldAdvice.inReview"));
  if (advice === null) return h("p.note", {}, t("odds.tooManyPrizes"));
  const amounts = { offer: money(offer, currency), worth: money(advice.play_on_value, currency) };
  return [
    h("p.advice", { "data-action": advice.action }, t(`odds.advice.${advice.action}`)),
    h("p", {}, t("heldAdvice.onOffer", amounts)),
    h("p.note", {}, t("odds.wealth", { wealth: money(advice.wealth, currency) })),
  ];
}
