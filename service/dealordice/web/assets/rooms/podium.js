// @ts-check
// The top of the standings, as a podium.

/** @import { Room } from "../live/types.js" */

import { t } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { ordinal } from "../ui/frame.js";
import { amount } from "../ui/money.js";
import { currencyOf, nameOf } from "./common.js";

const STEPS = 3;
const NAMES_ON_A_STEP = 4;

/**
 * A step for each of the three highest scores, which many may share.
 * @param {Room} room
 * @param {Room["leaders"]} rows
 */
export function podium(room, rows) {
  const ranks = [...new Set(rows.flatMap(({ rank }) => rank ?? []))].slice(0, STEPS);
  const steps = ranks.map((rank, place) => {
    const tied = rows.filter((seat) => seat.rank === rank);
    const hidden = tied.length - NAMES_ON_A_STEP;
    const mayGoOn = tied.at(-1) === rows.at(-1) && rows.length < room.seats;
    const more =
      hidden > 0 &&
      h("span.note", {}, mayGoOn ? t("standings.andManyMore") : t("standings.andMore", { count: hidden }));
    const block = h(
      "div.step",
      {},
      h("strong", {}, ordinal(rank)),
      amount(tied[0].score ?? 0, currencyOf(room)),
    );
    return h(
      "li",
      { "--place": place },
      h("div.winners", {}, tied.slice(0, NAMES_ON_A_STEP).map(nameOf), more),
      block,
    );
  });
  return steps.length > 0 && h("ol.podium", { "aria-label": t("standings.podiumLabel") }, steps);
}
