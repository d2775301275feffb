// @ts-check
// Names stored moves, which can outlive a change of language.

/** @import { Move } from "../client/views.js" */
/** @import { Game } from "../games/game.js" */

import { current } from "../i18n/language.js";
import { t } from "../i18n/translate.js";

const MOST_NAMED = 2;

/**
 * The words that were pressed. If the language has changed since, it names the move from its request.
 * @param {Game} game
 * @param {Move} move
 */
export function labelOf(game, { label, language, action, body }) {
  if (language === current.language) return label;
  if (action === "seats") return body.name ? t("moveNames.seats", { name: body.name }) : t("phoneJoin.join");
  if (action === "games") return t("moveNames.games");
  return game.moves[action].name(body);
}

/**
 * @param {Game} game
 * @param {Move[]} moves
 */
export function labelsOf(game, moves) {
  const labels = moves.map((move) => labelOf(game, move));
  if (labels.length > MOST_NAMED)
    return t("moveNotices.firstAndMore", { move: labels[0], count: labels.length - 1 });
  return new Intl.ListFormat(current.locale, { type: "unit", style: "short" }).format(labels);
}

/**
 * Says that a seat's answer came after its prompt had closed.
 * @param {Game} game
 * @param {Move} move
 * @param {boolean} isCertain False if an earlier attempt may have been in time.
 */
export function missedItsPrompt(game, move, isCertain) {
  const [asked, facts] = game.moves[move.action].answer?.question(move) ?? ["other", {}];
  const values = { move: labelOf(game, move), ...facts };
  return isCertain ? t(`answerTooLate.${asked}`, values) : t(`answerPerhapsTooLate.${asked}`, values);
}
