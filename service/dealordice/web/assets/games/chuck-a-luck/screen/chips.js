// @ts-check
// A rebuy or a correction at the dice: the host types an amount, and confirms it.

/** @import { Hosting, NamedSeat } from "../../../rooms/hosting.js" */

import { t } from "../../../i18n/translate.js";
import { confirm, openQuestion } from "../../../ui/dialogs.js";
import { field, form, h, moveButton, setText } from "../../../ui/dom.js";
import { money, readAmount } from "../../../ui/money.js";

/**
 * @param {Hosting} hosting
 * @param {NamedSeat} seat
 * @param {() => number} balance It is read again at the press, since play goes on behind the dialog.
 */
export function askForChips(hosting, { number, name }, balance) {
  const { currency } = hosting.player.session;
  const holding = () => ({ name, amount: money(balance(), currency) });
  const error = h("p.error", { role: "alert" });
  const input = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    autofocus: true,
    oninput: () => setText(error, ""),
  });

  /** @param {"rebuy" | "give" | "take"} kind */
  function check(kind) {
    const { amount } = readAmount(input.value, currency);
    if (!amount || !Number.isInteger(amount)) return setText(error, t("chips.notWhole"));
    if (kind === "take" && amount > balance()) return setText(error, t("chips.hasOnly", holding()));
    const values = { name, amount: money(amount, currency) };
    const label = t(`chips.confirm.${kind}`, values);
    const fields = {
      seats: [{ number, amount: kind === "take" ? -amount : amount }],
      rebuy: kind === "rebuy",
    };
    dialog.close();
    confirm(t(`chips.question.${kind}`, values), t(`chips.consequence.${kind}`), {
      [label]: () => hosting.post("chips", fields, label),
    });
  }

  const corrections = [
    moveButton(t("chips.give"), () => check("give")),
    moveButton(t("chips.take"), () => check("take")),
  ];
  const dialog = openQuestion(t("chips.heading", { name }), [
    h("p", {}, t("chips.balance", holding())),
    form(
      "form.inline",
      () => check("rebuy"),
      field(t("chips.amount"), input),
      moveButton(t("chips.rebuy"), null, "gold"),
    ),
    error,
    h("div.row", {}, h("span.note", {}, t("chips.orCorrect")), corrections),
  ]);
}
