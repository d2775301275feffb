// The first page, and its twin that opens a room: a card for every format and table that the server lists.

import { DEAL, DICE, get, server } from "../live/api.js";
import { field, h } from "../ui/dom.js";
import { displayName, topBar } from "../ui/frame.js";
import { money, percent } from "../ui/money.js";
import { localhostWarning } from "../ui/share.js";
import { create, errorLine } from "./create.js";
import { currencyList } from "./currencies.js";
import { modeChoice } from "./modes.js";
import { recentList } from "./recent.js";

const PARTY_BALANCE = 100; // enough to last an evening

export async function lobbyPage(_, leaving) {
  const error = errorLine(leaving);
  const cards = await catalogue(
    (kind, fields) => create(kind, "games", fields, error.report),
    () => "#/host",
  );
  return [
    topBar(h("nav.tools", { "aria-label": "More" }, h("a.button.plain", { href: `${server}/docs` }, "API docs"))),
    h(
      "main.page",
      {},
      h("h1.hero", {}, "Beat the banker. ", h("span", {}, "Or try the dice.")),
      h("p.lead", {}, "Alone, or with a whole room. Play money, exact odds, and draws that your own browser checks."),
      h(
        "div.row",
        {},
        h("a.button.gold.big", { href: "#/join" }, "Join a room"),
        h("a.button.plain.big", { href: "#/rooms" }, "Host a room"),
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
  const title = h("input", { maxlength: 100, autocomplete: "off", placeholder: "optional" });
  const balance = h("input", { type: "number", min: 1, step: 1, value: PARTY_BALANCE });
  const currency = h("input", { list: "currencies", maxlength: 3, autocomplete: "off", placeholder: "USD" });
  function open(kind, fields) {
    const shared = { mode: modes.chosen(), title: title.value.trim() || null };
    const dice = { balance: balance.value || PARTY_BALANCE, currency: currency.value.trim() || undefined };
    create(kind, "rooms", { ...fields, ...shared, ...(kind === DICE && dice) }, error.report);
  }
  const cards = await catalogue(open, () => `#/host/${modes.chosen()}`);
  return [
    topBar(),
    h(
      "main.page",
      {},
      h("h1.hero", {}, "Host ", h("span", {}, "a room")),
      h("p.lead", {}, "Choose a game, and the room opens."),
      localhostWarning(),
      h(
        "div.panel.settings",
        {},
        modes.element,
        h(
          "div.sheet",
          {},
          field("Title", title),
          h("div.pair", {}, field("Balance at the dice", balance), field("Currency at the dice", currency)),
        ),
        currencyList(),
      ),
      error.element,
      cards,
    ),
  ];
}

async function catalogue(start, formAddress) {
  const [formats, tables] = await Promise.all([get(`${DEAL}/formats`), get(`${DICE}/tables`)]);
  const formatCards = formats.items.map(({ name, description, prizes, currency }) =>
    card(displayName(name), money(prizes.at(-1), currency), description, () => start(DEAL, { format: name })),
  );
  const tableCards = tables.items.map(({ name, description, bets }) => {
    const edge = percent(Math.min(...bets.map((bet) => bet.house_edge)), 2);
    return card(displayName(name), `Edge ${bets.length > 1 ? "from " : ""}${edge}`, description, () =>
      start(DICE, { table: name }),
    );
  });
  const own = card(
    "Your own show",
    "Any prizes",
    "Paste a board, choose the banker, or let a friend be one.",
    () => (location.hash = formAddress()),
  );
  own.classList.add("own");
  return [
    h("h2", {}, "Deal or No Deal"),
    h("div.cards", {}, formatCards, own),
    h("h2", {}, "Chuck-a-Luck"),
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
