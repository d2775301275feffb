// The first page, and its twin that opens a room: a card for every format and table that the server lists.

import { has, rich, t } from "../i18n/translate.js";
import { DEAL, DICE, get, server } from "../live/api.js";
import { field, h } from "../ui/dom.js";
import { displayName, topBar } from "../ui/frame.js";
import { money, percent } from "../ui/money.js";
import { localhostWarning } from "../ui/share.js";
import { create, errorLine } from "./create.js";
import { currencyCode, currencyList } from "./currencies.js";
import { recallDraft, rememberDraft } from "./draft.js";
import { chooseEpisode } from "./episode.js";
import { homeworkField } from "./homework-field.js";
import { modeChoice } from "./modes.js";
import { realDrawsChoice } from "./real-draws.js";
import { recentList } from "./recent.js";

const PARTY_BALANCE = 100; // enough to last an evening

export async function lobbyPage(_, leaving) {
  const error = errorLine(leaving);
  const start = (kind, fields) => create(kind, "games", kind === DEAL ? { ...fields, play_out: true } : fields, error.report);
  const episodeCard = (formats) =>
    card(t("episodeCard.name"), t("episodeCard.figure"), t("episodeCard.description"), () =>
      chooseEpisode(formats, (fields) => start(DEAL, fields)),
    );
  const cards = await catalogue(start, () => "#/host", episodeCard);
  return [
    topBar(
      h(
        "nav.tools",
        { "aria-label": t("lobby.moreLinksLabel") },
        h("a.button.plain", { href: `${server}/docs` }, t("lobby.apiDocs")),
      ),
    ),
    h(
      "main.page",
      {},
      h("h1.hero", {}, t("lobby.beatTheBanker"), " ", h("span", {}, t("lobby.orTryTheDice"))),
      h("p.lead", {}, t("lobby.lead")),
      h(
        "div.row",
        {},
        h("a.button.gold.big", { href: "#/join" }, t("lobby.joinRoom")),
        h("a.button.plain.big", { href: "#/rooms" }, t("lobby.hostRoom")),
      ),
      error.element,
      recentList(),
      cards,
    ),
  ];
}

export async function newRoomPage(_, leaving) {
  const error = errorLine(leaving);
  const modes = modeChoice(["together", "apart"], "together");
  const title = h("input", { maxlength: 100, autocomplete: "off", placeholder: t("newRoom.titleIsOptional") });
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
  function open(kind, fields) {
    const { at, problem } = deadline.read();
    if (problem) return error.report(problem);
    const shared = { mode: modes.chosen(), title: title.value.trim() || null, ends_at: at, draws: real.draws() };
    const dice = { balance: balance.value || PARTY_BALANCE, currency: currencyCode(currency.value, currency.placeholder) };
    create(kind, "rooms", { ...fields, ...shared, ...(kind === DICE && dice) }, error.report);
  }
  const cards = await catalogue(open, () => `#/host/${modes.chosen()}`);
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
          h("div.pair", {}, field(t("newRoom.diceBalance"), balance), field(t("newRoom.diceCurrency"), currency)),
        ),
        currencyList(),
      ),
      error.element,
      cards,
    ),
  ];
}

async function catalogue(start, formAddress, lastDealCard = () => null) {
  const [formats, tables] = await Promise.all([get(`${DEAL}/formats`), get(`${DICE}/tables`)]);
  const formatCards = formats.items.map(({ name, description, prizes, currency }) => {
    const about = has(`formatDescriptions.${name}`) ? t(`formatDescriptions.${name}`) : description;
    return card(displayName(name), money(prizes.at(-1), currency), about, () => start(DEAL, { format: name }));
  });
  const tableCards = tables.items.map(({ name, description, bets }) => {
    const edge = percent(Math.min(...bets.map((bet) => bet.house_edge)), 2);
    const figure = bets.length > 1 ? t("lobby.lowestHouseEdge", { edge }) : t("lobby.houseEdge", { edge });
    const about = has(`tableDescriptions.${name}`) ? t(`tableDescriptions.${name}`) : description;
    return card(displayName(name), figure, about, () => start(DICE, { table: name }));
  });
  const own = card(
    t("lobby.ownShow"),
    t("lobby.ownShowPrizes"),
    t("lobby.ownShowDescription"),
    () => (location.hash = formAddress()),
  );
  own.classList.add("own");
  return [
    h("h2", {}, t("lobby.dealHeading")),
    h("div.cards", {}, formatCards, own, lastDealCard(formats.items)),
    h("h2", {}, t("lobby.diceHeading")),
    h("div.cards.felt-cards", {}, tableCards),
  ];
}

function card(name, figure, description, onclick) {
  return h(
    "button.card",
    { type: "button", "data-move": "true", onclick },
    h("strong", {}, name),
    h("span.figure", {}, figure),
    h("span", {}, description),
  );
}
