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

  /** @param {1 | -1} sign */
  function check(sign) {
    const { amount } = readAmount(input.value, currency);
    if (!amount || !Number.isInteger(amount)) return setText(error, t("chips.notWhole"));
    if (sign < 0 && amount > balance()) return setText(error, t("chips.hasOnly", holding()));
    const values = { name, amount: money(amount, currency) };
    const [question, consequence, label] =
      sign > 0
        ? [t("chips.giveQuestion", values), t("chips.giveConsequence"), t("chips.giveAmount", values)]
        : [t("chips.takeQuestion", values), t("chips.takeConsequence"), t("chips.takeAmount", values)];
    const seats = [{ number, amount: sign * amount }];
    dialog.close();
    confirm(question, consequence, { [label]: () => hosting.post("chips", { seats }, label) });
  }

  const buttons = [moveButton(t("chips.give"), null, "gold"), moveButton(t("chips.take"), () => check(-1))];
  const dialog = openQuestion(t("chips.heading", { name }), [
    h("p", {}, t("chips.balance", holding())),
    form("form.inline", () => check(1), field(t("chips.amount"), input), h("div.row", {}, buttons)),
    error,
  ]);
}
