// @ts-check
// The first page: each game with a plain Play, and the other ways in.

/** @import { Variant } from "./catalogue.js" */

import { t } from "../i18n/translate.js";
import { DEAL, DICE, server } from "../live/api.js";
import { h, moveButton } from "../ui/dom.js";
import { topBar } from "../ui/frame.js";
import { wayCard } from "./cards.js";
import { describeFormat, describeTable, fetchCatalogue } from "./catalogue.js";
import { create, errorLine } from "./create.js";
import { explainLesson } from "./lesson.js";
import { casesPicture, dicePicture } from "./pictures.js";
import { chooseEpisode, chooseRealDiceTable } from "./real-life.js";
import { recentList } from "./recent.js";

/** @typedef {(fields: Record<string, unknown>) => unknown} Start */

/**
 * @param {unknown} _
 * @param {AbortSignal} leaving
 */
export async function lobbyPage(_, leaving) {
  const { formats, tables } = await fetchCatalogue();
  const error = errorLine(leaving);
  /** @type {Start} */
  const startDeal = (fields) => create(DEAL, "games", { ...fields, play_out: true }, error.report);
  /** @type {Start} */
  const startDice = (fields) => create(DICE, "games", fields, error.report);
  /** @type {Start} */
  const openRoom = (fields) => create(DEAL, "rooms", fields, error.report);

  const deal = { name: t("lobby.dealHeading"), pitch: t("lobby.dealPitch"), picture: casesPicture() };
  const dice = { name: t("lobby.diceHeading"), pitch: t("lobby.dicePitch"), picture: dicePicture() };
  const docs = h("a.button.plain", { href: `${server}/docs` }, t("lobby.apiDocs"));
  return [
    topBar(h("nav.tools", { "aria-label": t("lobby.moreLinksLabel") }, docs)),
    h(
      "main.page",
      {},
      h("h1.hero", {}, t("lobby.beatTheBanker"), " ", h("span", {}, t("lobby.orTryTheDice"))),
      h("p.lead", {}, t("lobby.lead")),
      h(
        "div.row",
        {},
        h("a.button.plain", { href: "#/join" }, t("lobby.joinRoom")),
        h("a.button.plain", { href: "#/rooms" }, t("lobby.hostRoom")),
      ),
      error.element,
      recentList(),
      h(
        "div.posters",
        {},
        poster("poster", deal, formats.map(describeFormat), startDeal),
        poster("poster.on-felt", dice, tables.map(describeTable), startDice),
      ),
      h(
        "div.cards.ways",
        {},
        wayCard("lesson", () => explainLesson(openRoom)),
        wayCard("ownShow", () => (location.hash = "#/host")),
        wayCard("episode", () => chooseEpisode(formats, startDeal)),
        wayCard("realDice", () => chooseRealDiceTable(tables, startDice)),
      ),
    ),
  ];
}

/**
 * Play starts the server's default. The variants stand beneath it, for whoever knows what they want.
 * @param {string} style
 * @param {{name: string, pitch: string, picture: Element}} game
 * @param {Variant[]} variants
 * @param {Start} start
 */
function poster(style, { name, pitch, picture }, variants, start) {
  const buttons = variants.map(({ name, figure, fields }) =>
    moveButton([name, " ", h("small", {}, figure)], () => start(fields)),
  );
  const meanings = variants.map(({ name, description }) => [h("dt", {}, name), h("dd", {}, description)]);
  return h(
    `section.${style}`,
    { "aria-label": name },
    picture,
    h(
      "div.billing",
      {},
      h("h2", {}, name),
      h("p", {}, pitch),
      moveButton(t("lobby.play"), () => start({}), "gold.big"),
    ),
    h("div.variants", {}, buttons),
    h("details", {}, h("summary", {}, t("lobby.howTheyDiffer")), h("dl", {}, meanings)),
  );
}
