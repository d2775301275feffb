// @ts-check
// The choice of real boxes or dice, whose draws a person enters. The host's forms share it.

import { t } from "../i18n/translate.js";
import { openQuestion } from "../ui/dialogs.js";
import { checkField, h, moveButton } from "../ui/dom.js";
import { displayName } from "../ui/frame.js";

// It follows the host from one form to the other, and no further, or a later game would ask for boxes unexpectedly.
let isChosen = false;
addEventListener(
  "hashchange",
  () => (isChosen &&= /^#(\/rooms|(\/[\w-]+)?\/host)\/?(together|apart)?$/.test(location.hash)),
);

/** @param {string} label */
export function realDrawsChoice(label) {
  const oninput = () => (isChosen = input.checked);
  const input = h("input", { type: "checkbox", checked: isChosen, oninput });
  return {
    element: checkField(label, input, t("realDrawsChoice.hint")),
    /** @returns {"entered" | "server"} */
    draws: () => (input.checked ? "entered" : "server"),
    choose: (/** @type {boolean} */ isReal) => void (input.checked = isReal),
  };
}

/**
 * Asks which variant is being played with real draws.
 * @param {string} question
 * @param {{name: string}[]} entries
 * @param {(name: string) => void} chosen
 */
export function askWhich(question, entries, chosen) {
  const buttons = entries.map(({ name }) =>
    moveButton(displayName(name), () => (dialog.close(), chosen(name))),
  );
  const dialog = openQuestion(question, h("div.row", {}, buttons));
}
