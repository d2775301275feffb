// The choice of who plays.

import { t } from "../i18n/translate.js";
import { checkField, h } from "../ui/dom.js";

const MODES = {
  alone: () => [t("whoPlays.alone"), t("whoPlays.aloneHint")],
  together: () => [t("whoPlays.together"), t("whoPlays.togetherHint")],
  apart: () => [t("whoPlays.apart"), t("whoPlays.apartHint")],
};

export function modeChoice(offered, first) {
  const option = (value) => {
    const [name, hint] = MODES[value]();
    return checkField(name, h("input", { type: "radio", name: "mode", value, checked: value === first }), hint);
  };
  const element = h("fieldset.modes", {}, h("legend", {}, t("whoPlays.heading")), offered.map(option));
  const choose = (mode) => (element.querySelector(`[value=${mode}]`).checked = true);
  return { element, chosen: () => element.querySelector(":checked").value, choose };
}
