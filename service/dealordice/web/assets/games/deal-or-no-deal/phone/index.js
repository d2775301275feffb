// @ts-check
// A player's phone in a room of cases.

/** @import { DealRoom, DealSeat, Review } from "api" */
/** @import { Played, Seat } from "../../../rooms/seat.js" */

import { t } from "../../../i18n/translate.js";
import { loadedOnRequest } from "../../../ui/remote.js";
import { swapsPrize } from "../messages.js";
import { reviewInWords, reviewPanel } from "../review.js";

export { boardMessage as message } from "../messages.js";
export { decisionScene as answerScene } from "./decisions.js";

/**
 * @param {Played} played
 * @param {number | null} score
 */
export function isUncounted({ move, game, mayBeLate }, score) {
  return score === null && Boolean(game?.result || move.body.deal || mayBeLate);
}

/** @param {Seat<DealRoom>} seat */
export function closingNotes({ room, view }) {
  const prize = /** @type {DealSeat | null} */ (view)?.swapped && swapsPrize(room);
  return prize ? [t("phoneDecisions.youSwapped", { prize })] : [];
}

/** @param {Seat<DealRoom>} seat */
export function review({ session }) {
  const read = () => session.feed.read("seat/review");
  const draw = (/** @type {Review} */ found) => reviewInWords(found, session.currency);
  return reviewPanel(loadedOnRequest(t("phoneResult.reviewChoices"), read, draw));
}
