// The class's attitudes to risk: a bar for each range that the players' choices leave open. It names nobody.

import { describeRange } from "../deal-or-no-deal/review.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/frame.js";
import { money } from "../ui/money.js";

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
    inconsistent && `${counted(inconsistent, "player")} fit no single risk aversion.`,
    unknown && `Nothing is known of ${counted(unknown, "player")}.`,
    placed.length > MOST_BARS && `These are the ${MOST_BARS} commonest ranges.`,
    total > items.length && `This is of the first ${counted(items.length, "player")}.`,
    placed.length &&
      `At 0 a player cares only for the average. Each is taken to have ${money(items[0].wealth, currency)} already.`,
  ];
  return [
    placed.length > 0 && bars(placed.slice(0, MOST_BARS)),
    h("p.note", {}, notes.filter(Boolean).join(" ") || "Nobody played."),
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
      return h("li", {}, h("span", {}, h("strong", {}, counted(count, "player")), ` ${name}`), bar);
    });
  const axis = h(
    "li.axis",
    { "aria-hidden": "true" },
    h("span"),
    h("span", {}, h("span", {}, `${low} Bold`), h("span", {}, `Cautious ${high}`)),
  );
  return h("ul.ranges", {}, rows, axis);
}
