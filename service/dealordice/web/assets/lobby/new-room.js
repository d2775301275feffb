// @ts-check
// The pages that open a room: a few settings and a card for each variant, or a game's own form.

/** @import { Start } from "../games/game.js" */
/** @import { Offered } from "./offerings.js" */

import { KINDS, fetchGame } from "../games/catalogue.js";
import { rich, t } from "../i18n/translate.js";
import { variantCard } from "../setup/cards.js";
import { create } from "../setup/create.js";
import { currencyList } from "../setup/currencies.js";
import { drafted } from "../setup/draft.js";
import { homeworkField } from "../setup/homework-field.js";
import { modeChoice } from "../setup/modes.js";
import { realDrawsChoice } from "../setup/real-draws.js";
import { checkField, field, h } from "../ui/dom.js";
import { errorLine } from "../ui/error-line.js";
import { topBar } from "../ui/frame.js";
import { localhostWarning } from "../ui/share.js";
import { fetchOfferings } from "./offerings.js";

/**
 * @param {{kind?: string, mode?: string}} parameters
 * @param {AbortSignal} leaving
 */
export async function hostFormPage({ kind = KINDS[0], mode }, leaving) {
  const game = await fetchGame(kind);
  return game.fetchForm ? (await game.fetchForm()).formPage(game, mode, leaving) : newRoomPage({}, leaving);
}

/**
 * @param {unknown} _
 * @param {AbortSignal} leaving
 */
export async function newRoomPage(_, leaving) {
  const offerings = await fetchOfferings();
  const error = errorLine(leaving);
  const modes = modeChoice(["together", "apart"], "together");
  const title = drafted(
    "title",
    h("input", { maxlength: 100, autocomplete: "off", placeholder: t("newRoom.titleIsOptional") }),
  );
  const givesNames = h("input", { type: "checkbox" });
  const deadline = homeworkField();
  const real = realDrawsChoice(t("realDrawsChoice.boxesOrDice"));
  const update = () => deadline.offerIf(modes.chosen() === "apart" && real.draws() === "server");
  for (const { element } of [modes, real]) element.addEventListener("input", update);
  update();

  /** @param {Offered} offered */
  function section({ game, colours, variants, roomWays, roomSettings }) {
    const settings = roomSettings?.();

    /** @type {Start} */
    function open(fields) {
      const { fields: homework, problem } = deadline.read();
      if (problem) return error.report(problem);
      const shared = {
        mode: modes.chosen(),
        title: title.value.trim() || null,
        gives_names: givesNames.checked,
        ...homework,
        draws: real.draws(),
      };
      return create(game, "rooms", { ...fields, ...shared, ...settings?.read() }, error.report);
    }

    const cards = variants.map((each) => variantCard(each, () => open(each.fields)));
    const ways = roomWays && h("div.cards", {}, roomWays(open, modes.chosen));
    return {
      settings: settings?.element,
      cards: [h("h2", {}, game.name()), ways, h("div.cards", { ...colours }, cards)],
    };
  }

  const sections = offerings.map(section);
  return [
    topBar(),
    h(
      "main.page",
      {},
      h("h1.hero", {}, rich("newRoom.heading", { highlight: h("span", {}, t("newRoom.headingHighlight")) })),
      h("p.lead", {}, t("newRoom.lead")),
      localhostWarning(),
      h(
        "div.panel.settings",
        {},
        h("div.sheet", {}, modes.element, real.element, deadline.element),
        h(
          "div.sheet",
          {},
          field(t("newRoom.title"), title),
          sections.map(({ settings }) => settings),
          checkField(t("roomSettings.givesNames"), givesNames, t("roomSettings.givesNamesHint")),
        ),
        currencyList(),
      ),
      error.element,
      sections.map(({ cards }) => cards),
    ),
  ];
}
