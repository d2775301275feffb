// @ts-check
// The totals of a room and its rematches.

/** @import { Series } from "api" */

import { rich, t } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { amount, money } from "../ui/money.js";
import { nameOf } from "./common.js";
import { crown } from "./podium.js";

/**
 * Gives nothing for a first room, whose series is only its standings.
 * @param {Series} series
 * @param {string} currency
 * @param {number | null} [ownTotal] On a phone, whose seat may be below the rows that are shown.
 */
export function seriesPanel({ rooms, items, total }, currency, ownTotal = null) {
  if (rooms < 2) return null;
  const heading = t("series.heading", { count: rooms });
  const rows = items.map(({ rank, name, score, played }) =>
    h(
      "tr",
      {},
      h("td.rank", {}, rank ?? ""),
      h(
        "td",
        {},
        nameOf({ name }),
        played < rooms && h("small.note", {}, t("series.played", { played, rooms })),
      ),
      h(
        "td.score",
        {},
        score === null ? h("span.note", {}, t("standings.noScore")) : amount(score, currency),
      ),
    ),
  );
  return h(
    "section.panel.series-totals",
    {},
    h("h2", {}, heading),
    ownTotal !== null && h("p", {}, t("series.yourTotal", { amount: money(ownTotal, currency) })),
    h("table.standings", { "aria-label": heading }, h("tbody", {}, rows)),
    total > items.length && h("p.note", {}, t("standings.andMore", { count: total - items.length })),
  );
}

/**
 * Who leads, from the series' second room on.
 * @param {Series} [series]
 */
export function seriesLeaders(series) {
  return series && series.rooms > 1 ? series.items.filter(({ rank }) => rank === 1) : [];
}

/**
 * @param {Series | undefined} series
 * @param {string} currency
 */
export function seriesCheer(series, currency) {
  const [first, ...others] = seriesLeaders(series);
  if (!first) return null;
  const values = { name: nameOf(first), amount: amount(first.score ?? 0, currency) };
  const words = others.length ? rich("series.sharedLead", values) : rich("series.leads", values);
  return h("p.accolade.series-leader", {}, crown(), h("span", {}, words));
}
