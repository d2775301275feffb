// A player's phone once the room has finished.

import { reviewInWords, reviewPanel } from "../deal-or-no-deal/review.js";
import { DEAL, getSlowly } from "../live/api.js";
import { afterClosing } from "../live/problems.js";
import { verdict } from "../proof/verdict.js";
import { currencyOf, podium } from "../rooms/standings.js";
import { h, redraw, panel } from "../ui/dom.js";
import { ordinal } from "../ui/frame.js";
import { amount, unbroken } from "../ui/money.js";
import { loadedOnRequest } from "../ui/remote.js";
import { spotlight } from "../ui/stage.js";
import { unsentInWords } from "./bets.js";

export function finalScene(seat) {
  const finale = h("section.finale", { "aria-label": "Your result" });
  const fairness = panel("Were the draws fair?", verdict(seat.room));
  const review = seat.room.kind === DEAL && (seat.view.rank || seat.view.game) && reviewPanel(ownReview(seat));

  function update() {
    const {
      room,
      view: { rank, score, label },
    } = seat;
    redraw(finale, [rank, room.leaders, seat.voidedBets, seat.uncountedMove], () => [
      rank
        ? spotlight(`You came ${ordinal(rank)}`, amount(score, currencyOf(room)), label)
        : h("p.lead", {}, "You have no score this time."),
      seat.uncountedMove && h("p.warning", { role: "status" }, afterClosing(seat.uncountedMove.label)),
      h("p.lead", { role: "status" }, unbroken(room.message)),
      seat.voidedBets?.roll > room.rolls && h("p.note", {}, "Your last bet was not played."),
      seat.unsentRoll > 0 && seat.unsentRoll <= room.rolls && h("p.note", {}, unsentInWords(seat.view, seat.unsentRoll)),
      podium(room, room.leaders),
      h("p.note", {}, "If the host starts a rematch, this page will follow."),
    ]);
  }

  return { element: h("div.results", {}, finale, h("div.columns", {}, review, fairness)), update };
}

function ownReview({ session, token, room }) {
  const read = () => getSlowly(`${session.feed.path}/seat/review`, token);
  return loadedOnRequest("Review my choices", read, (review) => reviewInWords(review, room.rules.currency));
}
