// @ts-check
// The seats whose rank is 1, 2 or 3.

/** @import { PodiumPlace } from "api" */

import { t } from "../i18n/translate.js";
import { h, longestWord, svg } from "../ui/dom.js";
import { ordinal } from "../ui/frame.js";
import { amount } from "../ui/money.js";
import { nameOf } from "./common.js";

/**
 * @param {PodiumPlace[]} places
 * @param {string} currency
 * @param {number} highestShown The steps above it stand empty, until their moment.
 */
export function podium(places, currency, highestShown = 1) {
  if (!places.length) return h("p.lead", {}, t("standings.emptyPodium"));
  const steps = places.map(({ place, score, label, seats, names }) => {
    const marks = { "--place": place - 1, "data-place": place, "data-newest": place === highestShown };
    if (place < highestShown)
      return h("li.awaited", marks, h("div.step", {}, h("strong", {}, ordinal(place))));
    const more =
      seats > names.length && h("span.note", {}, t("standings.andMore", { count: seats - names.length }));
    return h(
      "li",
      marks,
      h(
        "div.winners",
        { "--longest": Math.max(...names.map(longestWord)) },
        place === 1 && crown(),
        names.map((name) => nameOf({ name })),
        more,
      ),
      h(
        "div.step",
        {},
        h("strong", {}, ordinal(place)),
        amount(score, currency),
        label && h("small", {}, label),
      ),
    );
  });
  return h("ol.podium", { "aria-label": t("standings.podiumLabel") }, steps);
}

export function crown() {
  const path = svg("path", { d: "M3 20 1 5l7 6 4-9 4 9 7-6-2 15z" });
  return svg("svg", { class: "crown", viewBox: "0 0 24 22", "aria-hidden": "true" }, path);
}
