// The banker's call and offer, wherever they are shown.

import { pause } from "../live/guard.js";
import { h, moveButton } from "../ui/dom.js";
import { amount, money } from "../ui/money.js";
import { spotlight } from "../ui/stage.js";

// In reading times. An answer to an offer is final, and someone who has made up their mind is slow to notice a change.
const OFFER_PAUSE = 2,
  CORRECTION_PAUSE = 3;

export function bankersCall(player) {
  const bell = h("span.bell", { "aria-hidden": "true" }, "☎\ufe0e");
  return player.can("offer")
    ? moveButton([bell, "Answer the banker"], () => player.move("offer", {}, "Answer the banker"), "red.big.phone")
    : h("p.waiting", {}, bell, "The banker is on the line…");
}

/** Gives a function that draws the offer on the table, and marks one that replaces another in its round. */
export function offerSpotlights() {
  let last, replaced;
  return ({ offers, rules }) => {
    const offer = offers.at(-1);
    if (last?.round !== offer.round) {
      replaced = undefined;
      pause(OFFER_PAUSE);
    } else if (last.amount !== offer.amount || last.label !== offer.label) {
      replaced = last;
      pause(CORRECTION_PAUSE);
    }
    last = offer;
    const from = replaced && replaced.amount !== offer.amount && ` from ${money(replaced.amount, rules.currency)}`;
    const caption = replaced ? h("mark", {}, "Corrected", from) : "The banker's offer";
    return spotlight(caption, amount(offer.amount, rules.currency), offer.label);
  };
}

/** What tells one question on the board from the next. Opening a case is the same question until the round ends. */
export function boardQuestion({ phase, round, offers, prompt }) {
  return [phase, round, offers, prompt?.number];
}

export function roundCaption({ round, rules }) {
  return `Round ${round} of ${rules.rounds.length}`;
}
