// The first view: every format and table that the server lists.

import { DEAL, DICE, get, server } from "./api.js";
import { h } from "./dom.js";
import { displayName, topBar } from "./frame.js";
import { unfinishedGames } from "./memory.js";
import { money, percent } from "./money.js";
import { starter } from "./start.js";

export async function lobbyPage() {
  const [formats, tables] = await Promise.all([get(`${DEAL}/formats`), get(`${DICE}/tables`)]);
  const { start, feedback } = starter();

  const formatCards = formats.items.map(({ name, description, prizes, currency }) =>
    card(name, money(prizes.at(-1), currency), description, () => start(DEAL, { format: name })),
  );
  const tableCards = tables.items.map(({ name, description, bets }) => {
    const edge = percent(Math.min(...bets.map((bet) => bet.house_edge)), 2);
    return card(name, `Edge ${bets.length > 1 ? "from " : ""}${edge}`, description, () => start(DICE, { table: name }));
  });
  const hostCard = h(
    "a.card.own",
    { href: "#/host" },
    h("strong", {}, "Host your own"),
    h("span.figure", {}, "Your prizes"),
    h("span", {}, "Paste a board, put it on the big screen, and let a friend be the banker."),
  );
  const resume = unfinishedGames().slice(0, 4).map(({ kind, id, name }) => h("a.button.plain", { href: `#/${kind}/${id}` }, displayName(name)));

  return [
    topBar(h("nav.row", { "aria-label": "More" }, h("a.button.plain", { href: `${server}/docs` }, "API docs"))),
    h(
      "main.page",
      {},
      h("h1.hero", {}, "Beat the banker. ", h("span", {}, "Or try the dice.")),
      h("p.lead", {}, "Play money, exact odds, and draws that your own browser checks."),
      feedback,
      resume.length > 0 && h("div.row.resume", {}, "Carry on with:", resume),
      h("h2", {}, "Deal or No Deal"),
      h("div.cards", {}, formatCards, hostCard),
      h("h2", {}, "Chuck-a-Luck"),
      h("div.cards.felt-cards", {}, tableCards),
    ),
  ];
}

function card(name, figure, description, onclick) {
  return h("button.card", { type: "button", onclick }, h("strong", {}, displayName(name)), h("span.figure", {}, figure), h("span", {}, description));
}
