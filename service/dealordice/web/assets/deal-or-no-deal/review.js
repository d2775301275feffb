// A review in plain words: what each decision cost, whatever the cases turned out to hold.

import { h } from "../ui/dom.js";
import { money } from "../ui/money.js";

const SWAP_CHOICES = { swap: "swapped", keep: "kept the case", silent: "did not answer, and so kept the case" };

export function reviewPanel(contents) {
  return h("section.review.panel", {}, h("h2", {}, "Skill, apart from luck"), contents);
}

export function reviewInWords(review, currency) {
  const { decisions, swap, given_up, risk_aversion_range, risk_aversion, wealth, note } = review;
  const swapLine = swap && h("li", {}, `The last two cases: ${SWAP_CHOICES[swap]}. The odds were the same either way.`);
  const chosen = decisions.filter(({ choice }) => choice !== "silent");
  if (!chosen.length) {
    return [h("p", {}, "No offer was answered, so there is nothing to judge."), swapLine && h("ul.decisions", {}, swapLine)];
  }
  const inMoney = (value) => money(value, currency);
  const praise = `Every ${chosen.length < decisions.length ? "answer that was given" : "choice"} was the best one.`;
  const summary = given_up ? `The choices gave up ${inMoney(given_up)} in all.` : praise;

  function sentence({ round, choice, offer, play_on_value, cost }) {
    const what = `Round ${round}: ${{ deal: "took", no_deal: "turned down", silent: "did not answer" }[choice]} ${inMoney(offer)}.`;
    if (play_on_value === null) return `${what} Too many prizes were left to judge it.`;
    const judgement = cost === null ? "." : cost ? `, so that gave up ${inMoney(cost)}.` : ", so that was right.";
    return `${what} Playing on was worth ${inMoney(play_on_value)}${judgement}`;
  }

  const assumed = `Judged for a player who has ${inMoney(wealth)} already and a risk aversion of ${risk_aversion}.`;
  return [
    given_up !== null && h("p.summary", {}, summary),
    h(
      "ul.decisions",
      {},
      decisions.map((decision) => h("li", { "data-costly": decision.cost > 0 }, sentence(decision))),
      swapLine,
    ),
    h("p", {}, attitude(risk_aversion_range)),
    h("p.note", {}, assumed, " At 0 a player cares only for the average; higher is more cautious. ", note),
  ];
}

function attitude(range) {
  if (!range.consistent) return "No one attitude to risk explains all of these choices.";
  return describeRange(range)
    ? `The choices show a risk aversion of ${describeRange(range)}.`
    : "The choices say nothing about attitude to risk.";
}

/** Nothing, if neither side is bounded. */
export function describeRange({ at_least, at_most }) {
  if (at_least === null) return at_most !== null && `${at_most} or less`;
  return at_most === null ? `${at_least} or more` : `${at_least} to ${at_most}`;
}
