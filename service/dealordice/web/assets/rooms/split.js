// How the room divided at a settle, as one bar.

import { current } from "../i18n/language.js";
import { t } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { money } from "../ui/money.js";

function splitBar(caption, parts) {
  const present = parts.filter(([, count]) => count > 0);
  const bar = h(
    "div.bar",
    { "aria-hidden": "true" },
    present.map(([, count, tone]) => h(`span.${tone}`, { "--count": count })),
  );
  const keys = present.map(([name, count, tone]) =>
    h("span", {}, h(`i.${tone}`), `${name} `, h("strong", {}, count.toLocaleString(current.locale))),
  );
  return present.length > 0 && h("figure.split", {}, h("figcaption", {}, h("span.note", {}, caption), keys), bar);
}

export function offerSplit({ rules }, { round, amount, deals, no_deals, silent }) {
  return splitBar(t("roomSplit.offer", { round, amount: money(amount, rules.currency) }), [
    [t("roomSplit.deal"), deals, "yes"],
    [t("roomSplit.noDeal"), no_deals, "no"],
    [t("roomSplit.noAnswer"), silent, "neither"],
  ]);
}

/** One for each settle that the room still tells of, oldest first. */
export function splits(room) {
  const { offers = [], swaps, keeps, last_roll: roll } = room;
  return [
    ...offers.map((offer) => offerSplit(room, offer)),
    splitBar(t("roomSplit.lastTwoCases"), [
      [t("roomSplit.swapped"), swaps, "yes"],
      [t("roomSplit.kept"), keeps, "neither"],
    ]),
    roll &&
      splitBar(t("roomSplit.roll", { roll: roll.roll }), [
        [t("roomSplit.won"), roll.won, "yes"],
        [t("roomSplit.lost"), roll.lost, "no"],
        [t("roomSplit.noChange"), roll.unchanged, "neither"],
      ]),
  ].filter(Boolean);
}

export function lastSplit(room) {
  return splits(room).at(-1);
}
