// How the room divided at a settle, as one bar.

import { h } from "../ui/dom.js";
import { money } from "../ui/money.js";

function splitBar(caption, parts) {
  const present = parts.filter(([, count]) => count > 0);
  const bar = h(
    "div.bar",
    { "aria-hidden": "true" },
    present.map(([, count, tone]) => h(`span.${tone}`, { "--count": count })),
  );
  const keys = present.map(([name, count, tone]) => h("span", {}, h(`i.${tone}`), `${name} `, h("strong", {}, count)));
  return present.length > 0 && h("figure.split", {}, h("figcaption", {}, h("span.note", {}, caption), keys), bar);
}

/** One for each settle that the room still tells of, oldest first. */
export function splits({ offers = [], rules, swaps, keeps, last_roll: roll }) {
  const ofOffer = ({ round, amount, deals, no_deals, silent }) =>
    splitBar(`Round ${round}, ${money(amount, rules.currency)}`, [
      ["Deal", deals, "yes"],
      ["No deal", no_deals, "no"],
      ["No answer", silent, "neither"],
    ]);
  return [
    ...offers.map(ofOffer),
    splitBar("The last two cases", [
      ["Swapped", swaps, "yes"],
      ["Kept", keeps, "neither"],
    ]),
    roll &&
      splitBar(`Roll ${roll.roll}`, [
        ["Won", roll.won, "yes"],
        ["Lost", roll.lost, "no"],
        ["No change", roll.unchanged, "neither"],
      ]),
  ].filter(Boolean);
}

export function lastOfferSplit(room) {
  return splits({ ...room, offers: room.offers.slice(-1) });
}
