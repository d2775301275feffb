// @ts-check
// The dialog that asks what three real dice show. Nothing is sent until its button, which names them, is pressed.

import { t } from "../../i18n/translate.js";
import { setUsable } from "../../ui/guard.js";
import { openQuestion } from "../../ui/dialogs.js";
import { h, moveButton, setText } from "../../ui/dom.js";
import { FACES, die } from "./die.js";

/** @param {(dice: number[], label: string) => void} entered `label` names the move. */
export function enterDice(entered) {
  const dice = [0, 0, 0];
  const faces = () => ({ first: dice[0], second: dice[1], third: dice[2] });
  const submit = () => (dialog.close(), entered(dice, t("realDice.rolledMove", faces())));
  const send = moveButton("", submit, "gold.big");

  function update() {
    const isComplete = dice.every(Boolean);
    setText(send, isComplete ? t("realDice.confirm", faces()) : t("realDice.tapEachDie"));
    setUsable(send, isComplete);
  }

  /** @param {number} place */
  function row(place) {
    const choices = FACES.map((face) => {
      const onchange = () => ((dice[place] = face), update());
      return h("label", {}, h("input", { type: "radio", name: `die-${place}`, onchange }), die(face));
    });
    const name = t("realDice.die", { number: place + 1 });
    return h("div.face-choices", { role: "radiogroup", "aria-label": name }, choices);
  }

  update();
  const dialog = openQuestion(t("realDice.question"), h("div.dice-entry", {}, [0, 1, 2].map(row), send));
}
