// Chuck-a-Luck: the dice, the table, and the balance so far.

import { get } from "../api.js";
import { lineChart } from "../chart.js";
import { h, setText, show } from "../dom.js";
import { ending } from "../ending.js";
import { money } from "../money.js";
import { betLayout } from "./bets.js";
import { die } from "./die.js";

export function diceStage(session) {
  const dice = h("div.dice");
  const lastRoll = h("p.last-roll");
  const message = h("p.message");
  const balance = h("strong");
  const chart = h("div");
  const end = h("div");
  const bets = betLayout(session);
  const balances = [session.game.starting_balance]; // indexed by the roll
  let rollsShown;

  const element = h(
    "div.casino",
    {},
    h("section.felt", { "aria-label": "The table" }, dice, h("div.headline", { role: "status" }, lastRoll, message), bets.element, end),
    h("aside.bank.panel", { "aria-label": "The bank" }, h("p.spotlight", {}, h("small", {}, "Balance"), balance), chart),
  );

  async function drawChart(game) {
    if (game.last_roll?.roll === balances.length) balances.push(game.balance);
    try {
      while (balances.length <= game.rolls) {
        const { items } = await get(`${session.path}/events?after=${balances.length - 1}&limit=1000`);
        for (const event of items) if (event.type === "roll") balances[event.roll] = event.balance;
      }
    } catch {
      return; // The next update fills the gap.
    }
    show(chart, lineChart({ caption: "After each roll", stepName: "Roll", firstStep: 0, series: [{ name: "Balance", values: balances }] }));
  }

  function update(game) {
    if (game.rolls !== rollsShown) {
      dice.classList.toggle("rolled", rollsShown !== undefined);
      show(dice, (game.last_roll?.dice ?? [null, null, null]).map(die));
      rollsShown = game.rolls;
    }
    setText(lastRoll, game.last_roll?.message ?? "");
    setText(message, game.message);
    setText(balance, money(game.balance));
    balance.parentElement.style.setProperty("--letters", balance.textContent.length);
    bets.update(game);
    if (game.result && !end.hasChildNodes()) show(end, ending(session));
    drawChart(game);
  }

  return { title: "Chuck-a-Luck", element, tools: null, update };
}
