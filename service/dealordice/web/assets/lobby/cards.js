// @ts-check
// The cards that start something, in the lobby and on the page that opens a room.

/** @import { Variant } from "./catalogue.js" */

import { t } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { icon } from "./pictures.js";

/**
 * @param {Variant} variant
 * @param {() => void} onclick
 */
export function variantCard({ name, figure, description }, onclick) {
  return card(
    "card",
    onclick,
    h("strong", {}, name),
    h("span.figure", {}, figure),
    h("span", {}, description),
  );
}

/**
 * Another way to play than a built-in format or table.
 * @param {"lesson" | "ownShow" | "episode" | "realDice"} way
 * @param {() => void} onclick
 */
export function wayCard(way, onclick) {
  const [name, description] = {
    lesson: [t("lesson.name"), t("lesson.description")],
    ownShow: [t("lobby.ownShow"), t("lobby.ownShowDescription")],
    episode: [t("episodeCard.name"), t("episodeCard.description")],
    realDice: [t("realDiceCard.name"), t("realDiceCard.description")],
  }[way];
  return card("card.way", onclick, icon(way), h("strong", {}, name), h("span", {}, description));
}

/**
 * @param {string} style
 * @param {() => void} onclick
 * @param {Element[]} contents
 */
function card(style, onclick, ...contents) {
  return h(`button.${style}`, { type: "button", "data-move": "true", onclick }, contents);
}
