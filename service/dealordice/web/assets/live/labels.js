// @ts-check
// Names stored moves, which can outlive a change of language.

/** @import { Move } from "./types.js" */

import { current } from "../i18n/language.js";
import { has, t } from "../i18n/translate.js";
import { money } from "../ui/money.js";

const MOST_NAMED = 2;

/**
 * The words that were pressed. If the language has changed since, it names the move from its request.
 * @param {Move} move
 */
export function labelOf({ label, language = "en", action, body }) {
  if (language === current.language) return label;
  if (action === "decision") return body.deal ? t("moveNames.deal") : t("moveNames.noDeal");
  if (action === "swap") return body.swap ? t("moveNames.swapCases") : t("moveNames.keepCase");
  if (body.dice) return t("moveNames.rolls");
  const values = { number: body.case, name: body.name };
  return has(`moveNames.${action}`) ? t(`moveNames.${action}`, values) : t("moveNames.other");
}

/** @param {Move[]} moves */
export function labelsOf(moves) {
  const labels = moves.map(labelOf);
  if (labels.length > MOST_NAMED)
    return t("moveNotices.firstAndMore", { move: labels[0], count: labels.length - 1 });
  return new Intl.ListFormat(current.locale, { type: "unit", style: "short" }).format(labels);
}

/**
 * Says that a seat's answer came after its prompt had closed.
 * @param {Move} move
 * @param {boolean} isCertain False if an earlier attempt may have been in time.
 */
export function missedItsPrompt(move, isCertain) {
  const [asked, facts] = promptOf(move);
  const values = { move: labelOf(move), ...facts };
  return isCertain ? t(`answerTooLate.${asked}`, values) : t(`answerPerhapsTooLate.${asked}`, values);
}

/**
 * @param {Move} move
 * @returns {[string, Record<string, string | number>]}
 */
function promptOf({ action, body, seen: { round, offer } }) {
  if (action === "bets") return ["roll", { roll: body.prompt }]; // Each roll is one prompt.
  if (action === "swap") return ["swap", {}];
  return offer && round ? ["offer", { amount: money(offer.amount, offer.currency), round }] : ["other", {}];
}
