// A player's phone once the room has finished.

import { reviewInWords, reviewPanel, reviewPath } from "../deal-or-no-deal/review.js";
import { t } from "../i18n/translate.js";
import { DEAL, getSlowly } from "../live/api.js";
import { labelOf } from "../live/labels.js";
import { afterClosing } from "../live/problems.js";
import { verdict } from "../proof/verdict.js";
import { currencyOf } from "../rooms/common.js";
import { roomMessage } from "../rooms/message.js";
import { podium } from "../rooms/podium.js";
import { h, redraw, panel } from "../ui/dom.js";
import { ordinal } from "../ui/frame.js";
import { amount } from "../ui/money.js";
import { loadedOnRequest } from "../ui/remote.js";
import { spotlight } from "../ui/stage.js";
import { unsentInWords } from "./bets.js";

export function finalScene(seat) {
  const finale = h("section.finale", { "aria-label": t("phoneResult.label") });
  const fairness = panel(t("phoneResult.fairnessHeading"), verdict(seat.room));
  const review = seat.room.kind === DEAL && (seat.view.rank || seat.view.game) && reviewPanel(ownReview(seat));

  function update() {
    const {
      room,
      view: { rank, score, label },
    } = seat;
    redraw(finale, [rank, room.leaders, seat.voidedBets, seat.uncountedMove], () => [
      rank
        ? spotlight(t("phoneResult.youCame", { rank: ordinal(rank) }), amount(score, currencyOf(room)), label)
        : h("p.lead", {}, t("phoneResult.noScore")),
      seat.uncountedMove && h("p.warning", { role: "status" }, afterClosing(labelOf(seat.uncountedMove))),
      h("p.lead", { role: "status" }, roomMessage(room, "seat")),
      seat.voidedBets?.roll > room.rolls && h("p.note", {}, t("phoneResult.lastBetNotPlayed")),
      seat.unsentRoll > 0 && seat.unsentRoll <= room.rolls && h("p.note", {}, unsentInWords(seat.view, seat.unsentRoll)),
      podium(room, room.leaders),
      h("p.note", {}, t("phoneResult.rematchFollows")),
    ]);
  }

  return { element: h("div.results", {}, finale, h("div.columns", {}, review, fairness)), update };
}

function ownReview({ session, token, room }) {
  const read = () => getSlowly(reviewPath(`${session.feed.path}/seat`), token);
  return loadedOnRequest(t("phoneResult.reviewChoices"), read, (review) => reviewInWords(review, room.rules.currency));
}
