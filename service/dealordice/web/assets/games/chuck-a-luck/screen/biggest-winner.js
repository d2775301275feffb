// @ts-check
// Who gained most from the last roll. No view says, so the standings after each roll are set against those before it.

/** @import { DiceRoom, StandingsRow } from "api" */
/** @import { Session } from "../../../session/session.js" */

import { rich } from "../../../i18n/translate.js";
import { h, show } from "../../../ui/dom.js";
import { amount } from "../../../ui/money.js";
import { nameOf } from "../../../rooms/common.js";
import { LARGEST_PAGE, readStandings } from "../../../rooms/roster.js";

/** @param {Session<DiceRoom>} session */
export function biggestWinner(session) {
  const { feed } = session;
  const element = h("p.biggest-winner");
  const { starting_balance, currency } = feed.view;
  /** What the dice had given each seat, by its number, after that many rolls. */
  let known = { rolls: 0, gains: new Map() };
  let askedAt = 0;

  /** @param {StandingsRow} seat */
  const gainOf = ({ balance, chips_added }) => (balance ?? 0) - chips_added - starting_balance;

  /** @param {number} rolls */
  async function read(rolls) {
    const seats = await readStandings(session);
    if (feed.newest.rolls !== rolls) return;
    const before = known;
    known = { rolls, gains: new Map(seats.map((seat) => [seat.number, gainOf(seat)])) };
    if (before.rolls !== rolls - 1) return;
    const nets = seats.map((seat) => gainOf(seat) - (before.gains.get(seat.number) ?? 0));
    const most = Math.max(0, ...nets);
    const winners = seats.filter((_, place) => nets[place] === most);
    const values = {
      name: winners.length ? nameOf(winners[0]) : "",
      count: winners.length - 1,
      amount: amount(most, currency),
    };
    if (most)
      show(
        element,
        winners.length > 1 ? rich("diceRoom.biggestWinners", values) : rich("diceRoom.biggestWinner", values),
      );
  }

  /** @param {DiceRoom} room */
  function update({ rolls, seats }) {
    if (rolls === askedAt) return;
    askedAt = rolls;
    show(element);
    if (seats <= LARGEST_PAGE) read(rolls).catch(() => {}); // The roll stands without a name.
  }

  return { element, update };
}
