// Deal or No Deal: the prize board on both sides, and the message, cases and controls between.

import { h, setText } from "../dom.js";
import { prizeName } from "../money.js";
import { caseGrid } from "./cases.js";
import { controls } from "./controls.js";
import { oddsPanel } from "./odds.js";

const MOST_ROWS = 17;

export function dealStage(session) {
  const { prizes, rules } = session.game;
  const progress = h("p.progress");
  const message = h("p.message", { role: "status" });
  const cases = caseGrid(session);
  const actions = controls(session, cases);
  const odds = oddsPanel(session);

  const bars = prizes.map((prize) => {
    const name = prizeName(prize, rules.currency);
    return h("li", { title: prize.label }, h("span", { "--letters": name.length }, name), h("span.spoken"));
  });
  const half = Math.ceil(bars.length / 2);
  const lanes = Math.ceil(half / MOST_ROWS);
  const side = (name, items) => h(`ul.prizes.${name}`, { "aria-label": `The ${name} prizes`, "--rows": Math.ceil(half / lanes), "--lanes": lanes }, items);
  const element = h(
    "div.show",
    {},
    h("section.centre", { "aria-label": "The stage" }, h("div.headline", {}, progress, message), cases.element, actions.element),
    side("lower", bars.slice(0, half)),
    side("higher", bars.slice(half)),
    odds.element,
  );

  function update(game) {
    element.dataset.phase = game.phase;
    setText(progress, game.result ? "The final reveal" : `Round ${game.round} of ${rules.rounds.length}`);
    setText(message, game.message);
    game.prizes.forEach(({ in_play }, place) => {
      bars[place].classList.toggle("gone", !in_play);
      setText(bars[place].lastChild, in_play ? "" : " (opened)");
    });
    cases.update(game);
    actions.update(game);
    odds.update(game);
  }

  return { title: "Deal or No Deal", element, tools: odds.toggle, update };
}
