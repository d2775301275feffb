// @ts-check
// Names stored moves, which can outlive a change of language.

/** @import { Move } from "./types.js" */

import { current } from "../i18n/language.js";
import { has, t } from "../i18n/translate.js";

const MOST_NAMED = 2;

/**
 * The words that were pressed. If the language has changed since, it names the move from its request.
 * @param {Move} move
 */
export function labelOf({ label, language = "en", action, body }) {
  if (language === current.language) return label;
  if (action === "decision") return body.deal ? t("moveNames.deal") : t("moveNames.noDeal");
  if (action === "swap") return body.swap ? t("moveNames.swapCases") : t("moveNames.keepCase");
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
  // Each prompt of a room is one roll, or one round's offer.
  const values = { move: labelOf(move), roll: move.body.prompt, round: move.seen.round ?? move.body.prompt };
  return isCertain
    ? t(`answerTooLate.${move.action}`, values)
    : t(`answerPerhapsTooLate.${move.action}`, values);
}
