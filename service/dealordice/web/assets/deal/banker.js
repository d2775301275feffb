// The human banker's console: suggested offers, and the form that makes or corrects one.

import { get } from "../api.js";
import { button, field, h, show } from "../dom.js";
import { money, readAmount } from "../money.js";

export function bankerConsole(session, game) {
  const amount = h("input", { inputmode: "decimal", autocomplete: "off", required: true, value: game.offer, oninput: () => amount.setCustomValidity("") });
  const label = h("input", { autocomplete: "off", maxlength: 100, placeholder: "optional", value: game.offer !== null && game.offers.at(-1).label });
  const suggestions = h("div.row", { role: "group", "aria-label": "Suggested offers" });

  const suggest = ([name, quote]) =>
    button([h("small", {}, name), money(quote, game.rules.currency)], () => {
      amount.value = quote;
      amount.setCustomValidity("");
    }, "plain.quote");
  get(`${session.path}/analysis?advice=false`).then(
    ({ quotes }) => show(suggestions, Object.entries(quotes).map(suggest)),
    () => show(suggestions, h("span.note", {}, "Suggestions could not be fetched.")),
  );

  function onsubmit(event) {
    event.preventDefault();
    const read = readAmount(amount.value) ?? { problem: "Type an amount, such as 2,500." };
    amount.setCustomValidity(read.problem ?? "");
    if (amount.reportValidity()) session.move("offer", { amount: read.amount, label: label.value.trim() || null }, { asSeen: true });
  }

  const send = h("button.button.red", {}, game.offer === null ? "Make the offer" : "Correct the offer");
  return h("form.console.panel", { onsubmit }, suggestions, h("div.offer-form", {}, field("Offer", amount), field("Call it", label), send));
}
