// @ts-check
// The names of those who took an offer.

/** @import { DealRoom, RoomOffer, StandingsRow } from "api" */
/** @import { Session } from "../../../session/session.js" */

import { t } from "../../../i18n/translate.js";
import { h, show } from "../../../ui/dom.js";
import { nameOf } from "../../../rooms/common.js";
import { LARGEST_PAGE, readStandings } from "../../../rooms/roster.js";

const MOST_NAMED = 14;

/**
 * The list fills when the standings arrive. They tell a deal only by its amount, so if two offers that were taken
 * are the same, nobody is named.
 * @param {Session<DealRoom>} session
 * @param {DealRoom} room
 * @param {RoomOffer} offer
 */
export function dealtNames(session, { offers }, { amount, deals }) {
  if (!deals || offers.filter((other) => other.deals && other.amount === amount).length > 1) return null;
  const list = h("ul.names");

  /** @param {StandingsRow[]} items */
  function fill(items) {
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

  readStandings(session, 0, LARGEST_PAGE).then(fill, () => {}); // The split stands without them.
  return list;
}
