// One die.

import { t } from "../../i18n/translate.js";
import { h } from "../../ui/dom.js";

// Places on a three-by-three grid.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export const FACES = Object.keys(PIPS).map(Number);

/** With no face, a blank die. */
export function die(face) {
  const pips = (PIPS[face] ?? []).map((place) => h("i", { "--row": Math.floor(place / 3) + 1, "--column": (place % 3) + 1 }));
  return h("span.die", { role: "img", "aria-label": face ?? t("diceGame.notRolled") }, pips);
}
