// @ts-check
// The check of the dice: each roll follows from the seeds, and is the one that this browser was shown.

/** @import { Proof } from "../game.js" */

import { t } from "../../i18n/translate.js";

/** @typedef {{roll: number, dice: number[], client_seed: string, by?: string}} Roll */

/** @type {(events: any[]) => Roll[]} */
const rollsIn = (events) => events.filter(({ dice }) => dice);

/** @type {Proof} */
export const proof = {
  drawsShown: ({ last_roll: roll }) => ({ dice: roll ? { [roll.roll]: roll.dice } : {} }),
  findFault(_, events, seen, drawer) {
    const rolls = rollsIn(events);
    const wrong = rolls.find(({ roll, dice, client_seed }) => {
      const draw = drawer(client_seed, roll);
      return dice.some((die) => die !== 1 + draw(6));
    });
    if (wrong) return t("proof.fault.wrongRoll", { roll: wrong.roll });
    // With a seed of its own, the server could choose the dice.
    const reseeded = rolls.find(
      ({ by, client_seed }, place) => by === "clock" && client_seed !== (rolls[place - 1]?.client_seed ?? ""),
    );
    if (reseeded) return t("proof.fault.clockRoll", { roll: reseeded.roll });
    const rolled = new Map(rolls.map(({ roll, dice }) => [String(roll), String(dice)]));
    const unlike = Object.entries(seen.dice ?? {}).find(
      ([roll, shown]) => rolled.get(roll) !== String(shown),
    );
    return unlike && t("proof.fault.rollNotShown", { roll: Number(unlike[0]) });
  },
  clockCaveats(moves) {
    const count = rollsIn(moves).length;
    return count ? [t("proof.clock.rolls", { count })] : [];
  },
  promptsIn: ({ rolls }) => rolls,
};
