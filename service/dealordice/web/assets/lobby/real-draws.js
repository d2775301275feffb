// @ts-check
// The choice of real boxes or dice, whose draws a person enters. The host's forms share it.

import { t } from "../i18n/translate.js";
import { checkField, h } from "../ui/dom.js";

// It follows the host from one form to the other, and no further, or a later game would ask for boxes unexpectedly.
let isChosen = false;
addEventListener("hashchange", () => (isChosen &&= /^#\/(host|rooms)/.test(location.hash)));

/** @param {string} label */
export function realDrawsChoice(label) {
  const oninput = () => (isChosen = input.checked);
  const input = h("input", { type: "checkbox", checked: isChosen, oninput });
  return {
    element: checkField(label, input, t("realDrawsChoice.hint")),
    /** @returns {"entered" | "server"} */
    draws: () => (input.checked ? "entered" : "server"),
  };
}
