// @ts-check
// Which bets a roll paid, for a room's big screen, which is told nobody's bets.

/** @import { TableBet, TableList } from "api" */

import { t } from "../i18n/translate.js";
import { DICE, get } from "../live/api.js";
import { h, show } from "../ui/dom.js";
import { die } from "./die.js";

/** @type {Record<string, (total: number, isTriple: boolean) => boolean>} */
const WINS = {
  "any-triple": (_, isTriple) => isTriple,
  big: (total, isTriple) => total >= 11 && !isTriple,
  small: (total, isTriple) => total <= 10 && !isTriple,
  field: (total) => total <= 7 || total >= 13,
};

/**
 * @param {number[]} dice
 * @param {TableBet[]} offered
 * @returns {{kind: string, number: number | null, pays: number}[]}
 */
export function paidBets(dice, offered) {
  const total = dice.reduce((sum, face) => sum + face, 0);
  const faces = [...new Set(dice)].sort();
  return offered.flatMap(({ kind, needs_number, outcomes }) => {
    const odds = outcomes
      .map(({ pays }) => pays)
      .filter((pays) => pays > 0)
      .sort((a, b) => a - b);
    /** @type {(number: number | null, pays: number) => {kind: string, number: number | null, pays: number}} */
    const paid = (number, pays) => ({ kind, number, pays });
    if (needs_number)
      return faces.map((face) => paid(face, odds[dice.filter((each) => each === face).length - 1]));
    return WINS[kind]?.(total, faces.length === 1) ? [paid(null, odds[0])] : [];
  });
}

/**
 * Gives a function that lists the bets that some dice paid at that table.
 * @param {string} table
 */
export function paidLists(table) {
  /** @type {Promise<TableList> | undefined} */
  let tables;

  return (/** @type {number[]} */ dice) => {
    const list = h("ul.paid", { "aria-label": t("diceRoom.betsThatPaid") });
    /** @param {TableList} all */
    function fill({ items }) {
      const offered = items.find(({ name }) => name === table)?.bets ?? [];
      const rows = paidBets(dice, offered).map(({ kind, number, pays }) =>
        h(
          "li",
          {},
          number ? die(number) : h("strong", {}, t(`betKinds.name.${kind}`)),
          t("diceRoom.pays", { pays }),
        ),
      );
      show(list, rows);
    }
    (tables ??= get(`${DICE}/tables`)).then(fill, () => (tables = undefined));
    return list;
  };
}
