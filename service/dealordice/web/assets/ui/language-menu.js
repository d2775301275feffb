// @ts-check
// The top bar's choice of language.

import { LANGUAGES, current, switchLanguage } from "../i18n/language.js";
import { t } from "../i18n/translate.js";
import { h, svg } from "./dom.js";

/** @returns {HTMLElement} */
export function languageMenu() {
  const options = [...new Set([...LANGUAGES, current.language])].map((language) =>
    h(
      "option",
      { value: language, lang: language, selected: language === current.language },
      ownName(language),
    ),
  );
  const label = t("frame.language");
  /** @type {HTMLSelectElement} */
  const menu = h("select", { "aria-label": label, title: label, onchange: choose }, options);

  async function choose() {
    menu.setCustomValidity("");
    try {
      await switchLanguage(menu.value);
    } catch {
      menu.value = current.language;
      menu.setCustomValidity(t("frame.languageNotFetched"));
      menu.reportValidity();
    }
  }

  return h("div.language", {}, menu, globe());
}

/** @param {string} language */
function ownName(language) {
  const name = new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
  return name[0].toLocaleUpperCase(language) + name.slice(1);
}

function globe() {
  return svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("circle", { cx: 12, cy: 12, r: 10 }),
    svg("ellipse", { cx: 12, cy: 12, rx: 4.5, ry: 10 }),
    svg("path", { d: "M2 12h20" }),
  );
}
