// The big screen once a room has finished: the podium, the standings, what the class showed, and what to take home.

import { DEAL, getSlowly, url } from "../live/api.js";
import { verdict } from "../proof/verdict.js";
import { h, moveButton, redraw, panel } from "../ui/dom.js";
import { unbroken } from "../ui/money.js";
import { loaded, loadedOnRequest } from "../ui/remote.js";
import { aversionChart } from "./aversion-chart.js";
import { rematchAddress } from "./rematches.js";
import { splits } from "./split.js";
import { podium, standingsTable } from "./standings.js";

export function resultsScene(player, roster, hosting) {
  const { view: room, path } = player;
  const download = (label, ending) => h("a.button.plain", { href: url(`${path}/${ending}`), download: "" }, label);
  const winners = h("div.slot");
  const onward = h("div.row");
  const table = h("div.slot");
  const isDeal = room.kind === DEAL;
  const rounds = isDeal ? splits(room) : [];

  const downloads = [
    download("Results for Excel", "standings?format=excel"),
    isDeal && download("Decisions for Excel", "review?format=excel"),
    download("Transcript", "transcript"),
  ];
  const element = h(
    "div.results",
    {},
    h(
      "section.finale",
      { "aria-label": "The winners" },
      h("p.message", { role: "status", "--letters": room.message.length }, unbroken(room.message)),
      winners,
      onward,
    ),
    h("div.columns", {}, panel("Standings", table)),
    h(
      "div.columns",
      {},
      isDeal && panel("Risk aversion in this room", aversions(player)),
      panel("To take home", h("div.row", {}, downloads), verdict(room)),
      rounds.length > 0 && panel("Offer by offer", rounds),
    ),
  );

  function update() {
    const now = player.view;
    const fetched = roster.current();
    const rows = roster.version >= room.version ? fetched : now.leaders;
    redraw(winners, rows, () => podium(now, rows));
    redraw(table, rows, () => standingsTable(now, rows));
    redraw(onward, now.next, () =>
      now.next
        ? h("a.button.gold", { href: rematchAddress(now, player.role) }, "Go to the rematch")
        : hosting && moveButton("Rematch", () => hosting.rematch(), "gold.big"),
    );
  }

  return { element, update };
}

/** In `apart` the server solves every game for each who asks, so a spectator has to ask. */
function aversions({ view, path, role }) {
  const read = () => getSlowly(`${path}/review?limit=1000`);
  const draw = (review) => aversionChart(review, view.rules.currency);
  return view.mode === "together" || role === "host" ? loaded(read, draw) : loadedOnRequest("Work it out", read, draw);
}
