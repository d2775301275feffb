// The odds, the advice, and the chart of offers against the mean. All of it comes from the server's analysis.

import { getSlowly } from "../live/api.js";
import { lineChart } from "../ui/chart.js";
import { button, field, h } from "../ui/dom.js";
import { amount, money, percent } from "../ui/money.js";
import { remote } from "../ui/remote.js";

const ATTITUDES = { 0: "Plays the averages", 1: "A little cautious", 2: "Cautious", 5: "Hates risk" };

export function oddsPanel(player) {
  const choices = Object.entries(ATTITUDES).map(([value, name]) =>
    h("option", { value, selected: value === "1" }, `${name} (${value})`),
  );
  const attitude = h("select", { onchange: update }, choices);
  const figures = remote();
  const element = h(
    "section.odds.panel",
    { hidden: true, "aria-label": "The odds" },
    figures.element,
    field("Risk aversion", attitude),
  );
  const toggle = button("Odds", () => {
    element.hidden = !element.hidden;
    toggle.setAttribute("aria-expanded", !element.hidden);
    update();
    if (!element.hidden) element.scrollIntoView({ block: "nearest" });
  });
  toggle.setAttribute("aria-expanded", false);
  let asked;

  function update() {
    const { view } = player;
    const position = JSON.stringify([view.phase, view.round, view.left_to_open, view.offer, attitude.value]);
    if (element.hidden || position === asked) return;
    asked = position;
    figures.load(
      () => getSlowly(`${player.path}/analysis?risk_aversion=${attitude.value}`),
      (analysis) => describe(analysis, view),
    );
  }

  return { element, toggle, update };
}

function describe({ mean, median, chance_case_beats_offer, advice, advice_note, history }, { offer, rules: { currency } }) {
  const figure = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  const onTable = offer !== null;
  const series = [
    { name: "Offer", values: history.map((past) => past.offer) },
    { name: "Mean", values: history.map((past) => past.mean) },
  ];
  return [
    advice && onTable && h("p.advice", { "data-action": advice.action }, `Advice: ${advice.action.replace("_", " ")}`),
    h(
      "dl",
      {},
      advice && figure("Playing on is worth", amount(advice.play_on_value, currency)),
      figure("Mean in play", amount(mean, currency)),
      figure("Median", amount(median, currency)),
      onTable && figure("Chance the case beats the offer", percent(chance_case_beats_offer)),
    ),
    advice && h("p.note", {}, `For a player who has ${money(advice.wealth, currency)} already.`),
    advice_note && h("p.note", {}, advice_note),
    history.length > 0 && lineChart({ caption: "By round", stepName: "Round", firstStep: 1, series, currency }),
  ];
}
