// A player's phone once the room has finished.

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

export function finalScene(seat) {
  const finale = h("section.finale", { "aria-label": t("phoneResult.label") });
  const results = new FinalResults(seat.session);
  const series = h("div.slot");
  const fairness = panel(t("phoneResult.fairnessHeading"), verdict(seat.room));
  const review = seat.room.kind === DEAL && (seat.view.rank || seat.view.game) && reviewPanel(ownReview(seat));

  const more = h("div.columns", {}, series, review, fairness);

  function update() {
    const { room, view } = seat;
    const currency = currencyOf(room);
    const final = results.current();
    // The winner's phone lights up with the big screen's top step, and no sooner.
    const { beat } = seat.session.feed.director;
    more.hidden = Boolean(beat) && beat.name !== PODIUM_BEATS.at(-1);
    if (more.hidden) return void redraw(finale, "awaited", () => awaitingPodium(room));
    redraw(series, [final?.series, view.series], () => final && seriesPanel(final.series, currency, view.series.score));
    redraw(finale, [view.rank, view.score, final?.places, seat.voidedBets, seat.uncountedMove], () => [
      final ? ownResult(view, final.places, currency) : h("p.note", {}, t("frame.loading")),
      seat.uncountedMove && h("p.warning", { role: "status" }, afterClosing(labelOf(seat.uncountedMove))),
      h("p.lead", { role: "status" }, roomMessage(room, "seat")),
      seat.voidedBets?.roll > room.rolls && h("p.note", {}, t("phoneResult.lastBetNotPlayed")),
      seat.unsentRoll > 0 && seat.unsentRoll <= room.rolls && h("p.note", {}, unsentInWords(seat.view, seat.unsentRoll)),
      final && podium(final.places, currency),
      !room.next && h("p.note", {}, t("phoneResult.rematchFollows")),
    ]);
  }

  return { element: h("div.results", {}, finale, more), update };
}

function awaitingPodium(room) {
  return [h("p.lead", {}, roomMessage(room, "seat")), h("h2.hero.awaiting", {}, t("standings.andTheWinnerIs"))];
}

/** A seat on the podium has its place there. Ties and absent seats can make that better than its rank. */
function ownResult({ rank, score, label, took_part }, places, currency) {
  if (!rank) return h("p.lead", {}, t("phoneResult.noScore"));
  const figure = amount(score, currency);
  if (!took_part) return spotlight(t("phoneResult.tookNoPart"), figure, label);
  const step = places.find((place) => place.score === score);
  const result = spotlight(t("phoneResult.youCame", { rank: ordinal(step?.place ?? rank) }), figure, label);
  const cheer = step?.place === 1 && (step.seats > 1 ? t("phoneResult.youShareTheWin") : t("phoneResult.youWon"));
  return [cheer && h("h2.hero.winner", {}, cheer), result];
}

function ownReview({ session, token, room }) {
  const read = () => getSlowly(reviewPath(`${session.feed.path}/seat`), token);
  return loadedOnRequest(t("phoneResult.reviewChoices"), read, (review) => reviewInWords(review, room.rules.currency));
}
