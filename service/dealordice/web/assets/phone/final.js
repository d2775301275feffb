// @ts-check
// A player's phone once the room has finished.

/** @import { PodiumPlace } from "api" */
/** @import { SeatView } from "../client/views.js" */
/** @import { Phone } from "../games/game.js" */
/** @import { Seat } from "../rooms/seat.js" */

import { t } from "../i18n/translate.js";
import { labelOf } from "../session/labels.js";
import { afterClosing } from "../client/problems.js";
import { verdict } from "../proof/verdict.js";
import { isHomework } from "../rooms/common.js";
import { finalResults } from "../rooms/final-results.js";
import { crown, podium } from "../rooms/podium.js";
import { seriesLeaders, seriesPanel } from "../rooms/series.js";
import { teamOf } from "../rooms/teams.js";
import { placeAt } from "../show/podium-beats.js";
import { h, redraw, panel } from "../ui/dom.js";
import { ordinal } from "../ui/frame.js";
import { amount } from "../ui/money.js";
import { spotlight } from "../ui/stage.js";

/**
 * @param {Seat} seat
 * @param {Phone} phone
 */
export function finalScene(seat, phone) {
  const { game, currency } = seat.session;
  const finale = h("section.finale", { "aria-label": t("phoneResult.label") });
  const results = finalResults(seat.session);
  const [series, review] = [h("div.slot"), h("div.slot")];
  const more = h(
    "div.columns",
    {},
    series,
    review,
    panel(t("phoneResult.fairnessHeading"), verdict(game, seat.room, seat.token)),
  );

  function update() {
    const { room, view } = seat;
    if (!view) return;
    const message = phone.message(room, "seat");
    const final = results();
    // The winner's phone lights up with the big screen's top step, and no sooner.
    const { beat } = seat.session.feed.director;
    more.hidden = beat !== undefined && placeAt(beat) !== 1;
    const awaiting = () => [
      h("p.lead", {}, message),
      h("h2.hero.awaiting", {}, t("standings.andTheWinnerIs")),
    ];
    if (more.hidden) return void redraw(finale, "awaited", awaiting);

    const hasPlayed = Boolean(view.score !== null || view.game);
    const team = teamOf(room, view);
    const notes = phone.closingNotes?.(seat) ?? [];
    const uncounted =
      seat.lastPlayed && phone.isUncounted(seat.lastPlayed, view.score) && seat.lastPlayed.move;
    redraw(review, hasPlayed && room.version, () => hasPlayed && phone.review?.(seat));
    redraw(
      series,
      [final?.series, view.series],
      () => final?.series && seriesPanel(final.series, currency, view.series.score),
    );
    redraw(finale, [view.rank, view.score, team, final, notes, uncounted], () => [
      final ? ownResult(view, final.places, currency) : h("p.note", {}, t("frame.loading")),
      team?.rank === 1 && h("p.accolade", {}, crown(), t("teams.yoursWon")),
      team?.rank && h("p.lead", {}, t("teams.yoursCame", { team: team.name, rank: ordinal(team.rank) })),
      seriesLeaders(final?.series).some(({ number }) => number === view.number) &&
        h("p.accolade.series-leader", {}, crown(), t("series.youLead")),
      uncounted && h("p.warning", { role: "status" }, afterClosing(labelOf(game, uncounted))),
      h("p.lead", { role: "status" }, message),
      notes.map((note) => h("p.note", {}, note)),
      final?.places && podium(final.places, currency),
      !room.next && !isHomework(seat.session) && h("p.note", {}, t("phoneResult.rematchFollows")),
    ]);
  }

  return { element: h("div.results", {}, finale, more), update };
}

/**
 * @param {SeatView} view
 * @param {PodiumPlace[] | undefined} places None in a private room.
 * @param {string} currency
 */
function ownResult({ rank, score, label }, places, currency) {
  if (score === null) return h("p.lead", {}, t("phoneResult.noScore"));
  const figure = amount(score, currency);
  if (!rank) return spotlight(t("phoneResult.tookNoPart"), figure, label);
  const cheer = places && places[0]?.seats > 1 ? t("phoneResult.youShareTheWin") : t("phoneResult.youWon");
  return [
    places && rank === 1 && h("h2.hero.winner", {}, cheer),
    spotlight(t("phoneResult.youCame", { rank: ordinal(rank) }), figure, label),
  ];
}
