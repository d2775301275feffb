// The class's attitudes to risk: a bar for each range that the players' choices leave open. It names nobody.

import { describeRange } from "../review.js";
import { rich, t } from "../../../i18n/translate.js";
import { h } from "../../../ui/dom.js";
import { money } from "../../../ui/money.js";

const MOST_BARS = 30;

export function aversionChart({ items, total }, currency) {
  const ranges = items.map((review) => review.risk_aversion_range);
  const inconsistent = ranges.filter((range) => !range.consistent).length;
  const groups = new Map();
  for (const range of ranges) {
    const name = range.consistent && describeRange(range);
    if (name) groups.set(name, { ...range, name, count: (groups.get(name)?.count ?? 0) + 1 });
  }
  const placed = [...groups.values()].sort((a, b) => b.count - a.count);
  const unknown = ranges.length - inconsistent - placed.reduce((sum, { count }) => sum + count, 0);
  const notes = [
    inconsistent && t("aversionChart.inconsistent", { count: inconsistent }),
    unknown && t("aversionChart.unknown", { count: unknown }),
    placed.length > MOST_BARS && t("aversionChart.commonest", { count: MOST_BARS }),
    total > items.length && t("aversionChart.firstPlayers", { count: items.length }),
    placed.length && t("aversionChart.assumption", { wealth: money(items[0].wealth, currency) }),
  ];
  return [
    placed.length > 0 && bars(placed.slice(0, MOST_BARS)),
    h("p.note", {}, notes.filter(Boolean).join(" ") || t("aversionChart.nobodyPlayed")),
  ];
}

function bars(groups) {
  const bounds = groups.flatMap(({ at_least, at_most }) => [at_least, at_most]).filter((bound) => bound !== null);
  const low = Math.floor(Math.min(0, ...bounds) - 0.5),
    high = Math.ceil(Math.max(1, ...bounds) + 0.5);
  const along = (aversion) => (aversion - low) / (high - low);
  const most = Math.max(...groups.map(({ count }) => count));
  const rows = groups
    .map((group) => ({ ...group, from: along(group.at_least ?? low), to: along(group.at_most ?? high) }))
    .sort((a, b) => a.from + a.to - b.from - b.to)
    .map(({ name, count, from, to, at_least, at_most }) => {
      const open = at_least === null ? "below" : at_most === null ? "above" : null;
      const bar = h(
        "span.track",
        { "--zero": along(0) },
        h("i", { "--from": from, "--to": to, "--weight": count / most, "data-open": open }),
      );
      const players = h("strong", {}, t("aversionChart.players", { count }));
      return h("li", {}, h("span", {}, rich("aversionChart.playersInRange", { players, range: name })), bar);
    });
  const axis = h(
    "li.axis",
    { "aria-hidden": "true" },
    h("span"),
    h(
      "span",
      {},
      h("span", {}, t("aversionChart.boldEnd", { aversion: low })),
      h("span", {}, t("aversionChart.cautiousEnd", { aversion: high })),
    ),
  );
  return h("ul.ranges", {}, rows, axis);
}
