// The grid of briefcases.

import { h, setText } from "../dom.js";
import { prizeName } from "../money.js";

export function caseGrid(session) {
  const { cases, prizes, rules } = session.game;
  const firstHigherPrize = prizes[Math.ceil(prizes.length / 2)].amount;

  function choose(number) {
    if (buttons[number - 1].getAttribute("aria-disabled") === "true") return;
    if (session.can("pick")) session.move("pick", { case: number }, { draws: true });
    else session.move("open", { case: number });
  }

  function onkeydown(event) {
    const across = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    const next = buttons[buttons.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  // One case at a time is a tab stop, and the arrow keys move between them.
  const onfocusin = (event) => buttons.forEach((button) => (button.tabIndex = button === event.target ? 0 : -1));
  const buttons = cases.map(({ number }) =>
    h(
      "button.case",
      { type: "button", tabindex: number === 1 ? 0 : -1, "--place": number / cases.length, onclick: () => choose(number) },
      h("span.spoken", {}, "Case"),
      h("span.number", {}, number),
      h("span.inside"),
      h("span.spoken"),
    ),
  );
  const grid = h("div.cases", { role: "group", "aria-label": "The cases", onkeydown, onfocusin }, buttons);

  function update(game) {
    game.cases.forEach((shown, place) => {
      const button = buttons[place];
      const inside = shown.amount === null ? "" : prizeName(shown, rules.currency);
      const usable = shown.state === "closed" && (session.can("pick") || session.can("open"));
      button.dataset.state = shown.state;
      button.dataset.side = !inside ? "unknown" : shown.amount >= firstHigherPrize ? "higher" : "lower";
      button.style.setProperty("--letters", Math.max(1, inside.length));
      button.setAttribute("aria-disabled", !usable); // A disabled button would drop the keyboard's focus.
      setText(button.querySelector(".inside"), inside);
      setText(button.lastChild, shown.state);
    });
  }

  return {
    element: h("div.floor", { "--columns": rules.columns, "--rows": Math.ceil(cases.length / rules.columns) }, grid),
    update,
    focus: () => grid.querySelector('[aria-disabled="false"]')?.focus({ preventScroll: true }),
  };
}
