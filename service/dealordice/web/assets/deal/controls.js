// The strip under the cases: the banker's call, the decision, the swap and the result.

import { button, h, show } from "../dom.js";
import { ending } from "../ending.js";
import { prizeName } from "../money.js";
import { bankerConsole } from "./banker.js";

export function controls(session, cases) {
  const element = h("div.controls", { tabindex: -1 });
  let shownFor;

  function update(game) {
    const moment = JSON.stringify([game.phase, game.offers]);
    if (moment === shownFor) return;
    const isFirst = shownFor === undefined;
    shownFor = moment;
    show(element, contents(session, game));
    if (isFirst || game.turn !== session.role) return;
    // The strip itself takes the focus for a decision, so that one Enter too many decides nothing.
    if (session.can("open")) cases.focus();
    else (element.querySelector(".phone, input") ?? element).focus({ preventScroll: true });
  }

  return { element, update };
}

function contents(session, game) {
  const name = (prize) => prizeName(prize, game.rules.currency);
  const choice = (action, label, fields, style) =>
    session.can(action) && button(label, () => session.move(action, fields, { asSeen: true }), `${style}.big`);
  const last = game.offers.at(-1);

  if (game.result) {
    const { outcome, winnings, held_label } = game.result;
    return [spotlight("Winnings", name({ amount: winnings, label: outcome === "deal" ? last.label : held_label })), ending(session)];
  }
  if (session.role === "banker" && (session.can("offer") || game.offer !== null)) return bankerConsole(session, game);
  switch (game.actions[0]) {
    case "offer":
      return session.can("offer")
        ? h("button.button.red.big.phone", { type: "button", onclick: () => session.move("offer") }, bell(), "Answer the banker")
        : h("p.waiting", {}, bell(), "The banker is on the line…");
    case "decision":
      return [
        choice("decision", "Deal", { deal: true }, "green"),
        spotlight("The banker's offer", name(last)),
        choice("decision", "No deal", { deal: false }, "red"),
      ];
    case "swap":
      return [choice("swap", "Keep", { swap: false }, "gold"), spotlight("The last two", "Swap?"), choice("swap", "Swap", { swap: true }, "gold")];
    default:
      return last && h("p.refused", {}, "Turned down:", game.offers.slice(-5).map((offer) => h("span", {}, name(offer))));
  }
}

function bell() {
  return h("span.bell", { "aria-hidden": "true" }, "☎\ufe0e");
}

function spotlight(caption, text) {
  return h("p.spotlight", { "--letters": text.length }, h("small", {}, caption), h("strong", {}, text));
}
