// Dice, one at a time and three in a tray.

import { rich, t } from "../i18n/translate.js";
import { h, redraw } from "../ui/dom.js";

// Places on a three-by-three grid.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export const FACES = Object.keys(PIPS).map(Number);

/** With no face, a blank die. */
export function die(face) {
  const pips = (PIPS[face] ?? []).map((place) => h("i", { "--row": Math.floor(place / 3) + 1, "--column": (place % 3) + 1 }));
  return h("span.die", { role: "img", "aria-label": face ?? t("diceGame.notRolled") }, pips);
}

export function diceTray() {
  const element = h("div.dice");
  const total = ({ dice }) => h("p.total", {}, rich("diceGame.total", { total: h("strong", {}, dice.reduce((sum, face) => sum + face)) }));
  function update({ last_roll, phase }, isRolling) {
    const roll = isRolling || phase === "roll" ? null : last_roll; // While dice are rolling, the last ones would mislead.
    const wasDrawn = element.hasChildNodes();
    element.classList.toggle("rolling", isRolling);
    if (redraw(element, roll?.roll ?? 0, () => [(roll?.dice ?? [null, null, null]).map(die), roll && total(roll)]))
      element.classList.toggle("rolled", wasDrawn && Boolean(roll));
  }
  return { element, update };
}

export function rollCaption({ last_roll: roll, phase }) {
  if (!roll || phase === "roll") return "";
  const [first, second, third] = roll.dice;
  return t("diceGame.rollCaption", { roll: roll.roll, first, second, third });
}
