// @ts-check
// The top of a dice table: the three dice, their total, and the words under them.

/** @import { DiceGame, DiceRoom } from "api" */
/** @import { Director } from "../../show/director.js" */

import { rich, t } from "../../i18n/translate.js";
import { h, redraw } from "../../ui/dom.js";
import { headline } from "../../ui/stage.js";
import { die } from "./die.js";

/** @param {Director<DiceGame> | Director<DiceRoom>} director */
export function diceHeadline(director) {
  const tray = h("div.dice");
  const top = headline(tray);

  /** @param {string} message */
  function update(message) {
    const isRolling = director.beat?.name === "rolling";
    const roll = rollOnShow(director);
    const wasDrawn = tray.hasChildNodes();
    tray.classList.toggle("rolling", isRolling);
    if (redraw(tray, roll?.roll ?? 0, () => (roll ? withTotal(roll.dice) : [null, null, null].map(die))))
      tray.classList.toggle("rolled", wasDrawn && Boolean(roll));
    const [first, second, third] = roll?.dice ?? [];
    const caption = roll ? t("diceGame.rollCaption", { roll: roll.roll, first, second, third }) : "";
    top.update(caption, isRolling ? t("diceRoom.noMoreBets") : message);
  }

  return { element: top.element, update };
}

/**
 * None while dice are rolling, real or staged, since the last ones would mislead.
 * @param {Director<DiceGame> | Director<DiceRoom>} director
 */
export function rollOnShow({ beat, shown }) {
  return beat?.name === "rolling" || shown.phase === "roll" ? null : shown.last_roll;
}

/** @param {number[]} dice */
function withTotal(dice) {
  const total = dice.reduce((sum, face) => sum + face);
  return [dice.map(die), h("p.total", {}, rich("diceGame.total", { total: h("strong", {}, total) }))];
}
