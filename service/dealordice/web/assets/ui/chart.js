// A small line chart, from zero upwards.

import { current } from "../i18n/language.js";
import { t } from "../i18n/translate.js";
import { h, svg } from "./dom.js";
import { shortMoney } from "./money.js";

const WIDTH = 340,
  HEIGHT = 180,
  LEFT = 50,
  RIGHT = 14,
  TOP = 12,
  BOTTOM = 26;
const MOST_DOTS = 30;

function roundUp(value) {
  const magnitude = 10 ** Math.floor(Math.log10(value));
  return magnitude * [1, 2, 4, 6, 8, 10].find((step) => step * magnitude >= value);
}

/** `series` is [{name, values}], with a value for each step from `firstStep`. */
export function lineChart({ caption, stepName, firstStep, series, currency }) {
  const count = series[0].values.length;
  const top = roundUp(Math.max(1, ...series.flatMap(({ values }) => values)));
  const x = (index) => LEFT + (count > 1 ? index / (count - 1) : 0.5) * (WIDTH - LEFT - RIGHT);
  const y = (value) => HEIGHT - BOTTOM - (value / top) * (HEIGHT - TOP - BOTTOM);

  const rules = [0, top / 2, top].flatMap((value) => [
    svg("line", { class: "rule", x1: LEFT, x2: WIDTH - RIGHT, y1: y(value), y2: y(value) }),
    svg("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, shortMoney(value, currency)),
  ]);
  const steps = [...new Set([0, count - 1])].map((index) =>
    svg(
      "text",
      { x: x(index), y: HEIGHT - 6, "text-anchor": count === 1 ? "middle" : index ? "end" : "start" },
      t("frame.chartStep", { roundOrRoll: stepName, number: firstStep + index }),
    ),
  );
  const lines = series.map(({ values }, order) =>
    svg(
      "g",
      { class: `series series-${order}` },
      svg("polyline", { points: values.map((value, index) => `${x(index)},${y(value)}`).join(" ") }),
      count <= MOST_DOTS && values.map((value, index) => svg("circle", { cx: x(index), cy: y(value), r: 3.5 })),
    ),
  );
  const list = new Intl.ListFormat(current.locale, { type: "unit", style: "short" });
  const summary = series.map(({ name, values }) =>
    t("frame.chartSeries", { name, amounts: list.format(values.slice(-10).map((value) => shortMoney(value, currency))) }),
  );
  const legend = series.length > 1 && series.map(({ name }, order) => h(`span.key.series-${order}`, {}, name));
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, caption, legend),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary.join(". ") }, rules, steps, lines),
  );
}
