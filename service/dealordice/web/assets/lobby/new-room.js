// @ts-check
// The page that opens a room: a few settings, and a card for every format and table that the server lists.

/** @import { Variant } from "./catalogue.js" */

import { rich, t } from "../i18n/translate.js";
import { DEAL, DICE } from "../live/api.js";
import { field, h } from "../ui/dom.js";
import { topBar } from "../ui/frame.js";
import { localhostWarning } from "../ui/share.js";
import { variantCard, wayCard } from "./cards.js";
import { describeFormat, describeTable, fetchCatalogue } from "./catalogue.js";
import { create, errorLine } from "./create.js";
import { currencyCode, currencyList } from "./currencies.js";
import { recallDraft, rememberDraft } from "./draft.js";
import { homeworkField } from "./homework-field.js";
import { LESSON } from "./lesson.js";
import { modeChoice } from "./modes.js";
import { realDrawsChoice } from "./real-draws.js";

const PARTY_BALANCE = 100; // enough to last an evening

/**
 * @param {unknown} _
 * @param {AbortSignal} leaving
 */
export async function newRoomPage(_, leaving) {
  const { formats, tables } = await fetchCatalogue();
  const error = errorLine(leaving);
  const modes = modeChoice(["together", "apart"], "together");
  const title = h("input", {
    maxlength: 100,
    autocomplete: "off",
    placeholder: t("newRoom.titleIsOptional"),
  });
  const balance = h("input", { type: "number", min: 1, step: 1, value: PARTY_BALANCE });
  const currency = h("input", { list: "currencies", maxlength: 3, autocomplete: "off", placeholder: "USD" });
  for (const [name, input] of Object.entries({ title, diceBalance: balance, diceCurrency: currency })) {
    input.value = recallDraft()[name] ?? input.value;
    input.addEventListener("input", () => rememberDraft({ [name]: input.value }));
  }
  const deadline = homeworkField();
  const real = realDrawsChoice(t("realDrawsChoice.boxesOrDice"));
  const update = () => deadline.offerIf(modes.chosen() === "apart" && real.draws() === "server");
  for (const { element } of [modes, real]) element.addEventListener("input", update);
  update();

  /**
   * @param {string} kind
   * @param {Record<string, unknown>} fields
   */
  function open(kind, fields) {
    const { at, problem } = deadline.read();
    if (problem) return error.report(problem);
    const shared = {
      mode: modes.chosen(),
      title: title.value.trim() || null,
      ends_at: at,
      draws: real.draws(),
    };
    const dice = {
      balance: balance.value || PARTY_BALANCE,
      currency: currencyCode(currency.value, currency.placeholder),
    };
    create(kind, "rooms", { ...fields, ...shared, ...(kind === DICE && dice) }, error.report);
  }

  /** @type {(kind: string, variants: Variant[]) => Element[]} */
  const cards = (kind, variants) => variants.map((each) => variantCard(each, () => open(kind, each.fields)));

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
          h(
            "div.pair",
            {},
            field(t("newRoom.diceBalance"), balance),
            field(t("newRoom.diceCurrency"), currency),
          ),
        ),
        currencyList(),
      ),
      error.element,
      h("h2", {}, t("lobby.dealHeading")),
      h(
        "div.cards",
        {},
        wayCard("lesson", () => open(DEAL, LESSON)),
        wayCard("ownShow", () => (location.hash = `#/host/${modes.chosen()}`)),
      ),
      h("div.cards", {}, cards(DEAL, formats.map(describeFormat))),
      h("h2", {}, t("lobby.diceHeading")),
      h("div.cards.felt-cards", {}, cards(DICE, tables.map(describeTable))),
    ),
  ];
}
