// @ts-check
// The names of those who took an offer.

/** @import { DealRoom, RoomOffer, Standings } from "api" */

import { t } from "../../../i18n/translate.js";
import { get } from "../../../client/api.js";
import { h, show } from "../../../ui/dom.js";
import { nameOf } from "../../../rooms/common.js";
import { LARGEST_PAGE } from "../../../rooms/roster.js";

const MOST_NAMED = 14;

/**
 * The list fills when the standings arrive. They tell a deal only by its amount, so if two offers that were taken
 * are the same, nobody is named.
 * @param {string} path
 * @param {DealRoom} room
 * @param {RoomOffer} offer
 */
export function dealtNames(path, { offers }, { amount, deals }) {
  if (!deals || offers.filter((other) => other.deals && other.amount === amount).length > 1) return null;
  const list = h("ul.names");

  /** @param {Standings} standings */
  function fill({ items }) {
    const named = items
      .filter(({ outcome, score }) => outcome === "deal" && score === amount)
      .slice(0, MOST_NAMED);
    const more = (deals ?? 0) - named.length;
    const names = named.map((seat) => h("li", {}, nameOf(seat)));
    show(
      list,
      names,
      named.length > 0 && more > 0 && h("li.more", {}, t("standings.andMore", { count: more })),
    );
  }

  get(`${path}/standings?limit=${LARGEST_PAGE}`).then(fill, () => {}); // The split stands without them.
  return list;
}
