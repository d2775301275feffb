// @ts-check
// The bets that a roll paid, for a room's big screen, which is told nobody's bets.
/** @import { WinningBet } from "api" */
import { t } from "../../../i18n/translate.js";
import { h } from "../../../ui/dom.js";
import { die } from "../die.js";

/** @param {WinningBet[]} bets */
export function paidList(bets) {
  const rows = bets.map(({ kind, number, pays }) =>
    h(
      "li",
      {},
      number ? die(number) : h("strong", {}, t(`betKinds.name.${kind}`)),
      t("diceRoom.pays", { pays }),
    ),
  );
  return h("ul.paid", { "aria-label": t("diceRoom.betsThatPaid") }, rows);
}
