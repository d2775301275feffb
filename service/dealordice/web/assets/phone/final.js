// @ts-check
// A player's phone once the room has finished.

/** @import { PodiumPlace, Review } from "api" */
/** @import { SeatView } from "../live/types.js" */
/** @import { Seat } from "./seat.js" */

import { reviewInWords, reviewPanel, reviewPath } from "../deal-or-no-deal/review.js";
import { t } from "../i18n/translate.js";
import { DEAL, getSlowly } from "../live/api.js";
import { labelOf } from "../live/labels.js";
import { afterClosing } from "../live/problems.js";
import { verdict } from "../proof/verdict.js";
import { currencyOf } from "../rooms/common.js";
import { FinalResults } from "../rooms/final-results.js";
import { roomMessage } from "../rooms/message.js";
import { podium } from "../rooms/podium.js";
import { seriesPanel } from "../rooms/series.js";
import { PODIUM_BEATS } from "../show/beats.js";
import { h, redraw, panel } from "../ui/dom.js";
import { ordinal } from "../ui/frame.js";
import { amount } from "../ui/money.js";
import { loadedOnRequest } from "../ui/remote.js";
import { spotlight } from "../ui/stage.js";
import { unsentInWords } from "./bets.js";

/** @param {Seat} seat */
export function finalScene(seat) {
  const finale = h("section.finale", { "aria-label": t("phoneResult.label") });
  const results = new FinalResults(seat.session);
  const [series, review] = [h("div.slot"), h("div.slot")];
  const more = h(
    "div.columns",
    {},
    series,
    review,
    panel(t("phoneResult.fairnessHeading"), verdict(seat.room)),
  );

  function update() {
    const { room, view } = seat;
    if (!view) return;
    const currency = currencyOf(room);
    const final = results.current();
    // The winner's phone lights up with the big screen's top step, and no sooner.
    const { beat } = seat.session.feed.director;
    more.hidden = beat !== undefined && beat.name !== PODIUM_BEATS.at(-1);
    if (more.hidden) return void redraw(finale, "awaited", () => awaitingPodium(seat));

    const hasReview = room.kind === DEAL && Boolean(view.rank || view.game);
    redraw(review, hasReview, () => hasReview && reviewPanel(ownReview(seat)));
    redraw(
      series,
      [final?.series, view.series],
      () => final && seriesPanel(final.series, currency, view.series.score),
    );
    redraw(finale, [view.rank, view.score, final?.places, seat.voidedBets, seat.uncountedMove], () => [
      final ? ownResult(view, final.places, currency) : h("p.note", {}, t("frame.loading")),
      seat.uncountedMove && h("p.warning", { role: "status" }, afterClosing(labelOf(seat.uncountedMove))),
      h("p.lead", { role: "status" }, roomMessage(room, "seat")),
      unplayedBets(seat, view),
      final && podium(final.places, currency),
      !room.next && h("p.note", {}, t("phoneResult.rematchFollows")),
    ]);
  }

  return { element: h("div.results", {}, finale, more), update };
}

/** @param {Seat} seat */
function awaitingPodium({ room }) {
  return [
    h("p.lead", {}, roomMessage(room, "seat")),
    h("h2.hero.awaiting", {}, t("standings.andTheWinnerIs")),
  ];
}

/**
 * A seat on the podium has its place there. Ties and absent seats can make that better than its rank.
 * @param {SeatView} view
 * @param {PodiumPlace[]} places
 * @param {string} currency
 */
function ownResult({ rank, score, label, took_part }, places, currency) {
  if (!rank || score === null) return h("p.lead", {}, t("phoneResult.noScore"));
  const figure = amount(score, currency);
  if (!took_part) return spotlight(t("phoneResult.tookNoPart"), figure, label);
  const step = places.find((place) => place.score === score);
  const result = spotlight(t("phoneResult.youCame", { rank: ordinal(step?.place ?? rank) }), figure, label);
  const cheer =
    step?.place === 1 && (step.seats > 1 ? t("phoneResult.youShareTheWin") : t("phoneResult.youWon"));
  return [cheer && h("h2.hero.winner", {}, cheer), result];
}

/**
 * @param {Seat} seat
 * @param {SeatView} view
 */
function unplayedBets({ room, voidedBets, unsentRoll }, view) {
  if (!("rolls" in room)) return null;
  return [
    voidedBets && voidedBets.roll > room.rolls && h("p.note", {}, t("phoneResult.lastBetNotPlayed")),
    unsentRoll > 0 && unsentRoll <= room.rolls && h("p.note", {}, unsentInWords(view, unsentRoll)),
  ];
}

/** @param {Seat} seat */
function ownReview({ session, token, room }) {
  const read = () => getSlowly(reviewPath(`${session.feed.path}/seat`), token);
  const draw = (/** @type {Review} */ review) => reviewInWords(review, currencyOf(room));
  return loadedOnRequest(t("phoneResult.reviewChoices"), read, draw);
}
