// The banker's call and offer, wherever they are shown.

import { t } from "../../i18n/translate.js";
import { pauseAnswers } from "../../ui/guard.js";
import { h, moveButton } from "../../ui/dom.js";
import { amount, money } from "../../ui/money.js";
import { spotlight } from "../../ui/stage.js";
import { everyoneHasDealt } from "./deal-taken.js";
import { againstDeal } from "./playing-out.js";

// In reading times. An answer to an offer is final, and someone who has made up their mind is slow to notice a change.
const CORRECTION_PAUSE = 3;
const EARLIER_SHOWN = 8;

export function bankersCall(player) {
  const bell = h("span.bell", { "aria-hidden": "true" }, "☎\ufe0e");
  const answer = t("dealControls.answerBanker");
  return player.can("offer")
    ? moveButton([bell, answer], () => player.move("offer", {}, answer), "red.big.phone")
    : h("p.waiting", {}, bell, t("dealControls.bankerOnLine"));
}

/** Gives a function that draws the offer on the table, and marks one that replaces another in its round. */
export function offerSpotlights() {
  let last, replaced;
  return (view) => {
    const { offers, rules } = view;
    const offer = offers.at(-1);
    if (last?.round !== offer.round) {
      replaced = undefined;
    } else if (last.amount !== offer.amount || last.label !== offer.label) {
      replaced = last;
      pauseAnswers(CORRECTION_PAUSE);
    }
    last = offer;
    const corrected =
      replaced && replaced.amount !== offer.amount
        ? t("dealControls.correctedFrom", { amount: money(replaced.amount, rules.currency) })
        : t("dealControls.corrected");
    const usual = everyoneHasDealt(view) ? t("dealControls.wouldHaveOffered") : t("dealControls.bankersOffer");
    const caption = replaced ? h("mark", {}, corrected) : usual;
    const earlier = offers.slice(0, -1).map((each) => h("li", {}, amount(each.amount, rules.currency)));
    return h(
      "div.offer",
      {},
      spotlight(caption, amount(offer.amount, rules.currency), offer.label),
      againstDeal(view, offer.amount),
      earlier.length > 0 && h("div.earlier", {}, h("p", {}, t("dealControls.earlierOffers")), h("ol", {}, earlier.slice(-EARLIER_SHOWN))),
    );
  };
}

/** What tells one question on the board from the next. Opening a case is the same question until the round ends. */
export function boardQuestion(view) {
  return [view.phase, view.round, view.offers, view.prompt?.number, everyoneHasDealt(view)];
}

export function roundCaption({ round, rules }) {
  return t("dealBoard.round", { round, rounds: rules.rounds.length });
}
