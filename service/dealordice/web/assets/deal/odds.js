// The odds, the advice, and the chart of offers against the mean. All of it comes from the server's analysis.

import { get } from "../api.js";
import { lineChart } from "../chart.js";
import { button, field, h, show } from "../dom.js";
import { money, percent } from "../money.js";

const ATTITUDES = { 0: "Plays the averages", 1: "A little cautious", 2: "Cautious", 5: "Hates risk" };

export function oddsPanel(session) {
  const { currency } = session.game.rules;
  const choices = Object.entries(ATTITUDES).map(([value, name]) => h("option", { value, selected: value === "1" }, `${name} (${value})`));
  const attitude = h("select", { onchange: () => update(session.game) }, choices);
  const figures = h("div.figures");
  const element = h("aside.odds.panel", { hidden: true, "aria-label": "The odds" }, h("h2", {}, "The odds"), figures, field("Risk aversion", attitude));
  const toggle = button("Odds", () => {
    element.hidden = !element.hidden;
    toggle.setAttribute("aria-expanded", !element.hidden);
    update(session.game).then(() => element.hidden || element.scrollIntoView({ block: "nearest" }));
  });
  toggle.setAttribute("aria-expanded", false);
  let asked;

  async function update(game) {
    const question = `${game.version} ${attitude.value}`;
    if (element.hidden || question === asked) return;
    asked = question;
    try {
      const analysis = await get(`${session.path}/analysis?risk_aversion=${attitude.value}`);
      if (question === asked) show(figures, describe(analysis, game, currency));
    } catch (problem) {
      asked = undefined;
      show(figures, h("p.error", {}, problem.message));
    }
  }

  return { element, toggle, update };
}

function describe({ mean, median, chance_case_beats_offer, advice, advice_note, history }, game, currency) {
  const figure = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  const onTable = game.offer !== null;
  const series = [
    { name: "Offer", values: history.map((past) => past.offer) },
    { name: "Mean", values: history.map((past) => past.mean) },
  ];
  return [
    h(
      "dl",
      {},
      figure("Mean in play", money(mean, currency)),
      figure("Median", money(median, currency)),
      onTable && figure("Chance the case beats the offer", percent(chance_case_beats_offer)),
      advice && figure("Playing on is worth", money(advice.play_on_value, currency)),
    ),
    advice && onTable && h("p.advice", { "data-action": advice.action }, `Advice: ${advice.action.replace("_", " ")}`),
    advice_note && h("p.note", {}, advice_note),
    history.length > 0 && lineChart({ caption: "By round", stepName: "Round", firstStep: 1, series, currency }),
  ];
}
