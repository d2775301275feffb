// @ts-check
// The choice of real boxes or dice, whose draws a person enters. The host's forms share it.

import { t } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { recallDraft, rememberDraft } from "./draft.js";

/** @param {string} label */
export function realDrawsChoice(label) {
  const oninput = () => rememberDraft({ realDraws: input.checked });
  const input = h("input", { type: "checkbox", checked: Boolean(recallDraft().realDraws), oninput });
  const words = h("span", {}, label, h("small.note", {}, t("realDrawsChoice.hint")));
  return {
    element: h("label.check", {}, input, words),
    /** @returns {"entered" | "server"} */
    draws: () => (input.checked ? "entered" : "server"),
  };
}
