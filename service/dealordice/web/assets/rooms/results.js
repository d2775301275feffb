// The big screen once a room has finished: the podium, the standings, what the class showed, and what to take home.

import { t } from "../i18n/translate.js";
import { DEAL, getSlowly, url } from "../live/api.js";
import { verdict } from "../proof/verdict.js";
import { h, moveButton, redraw, panel } from "../ui/dom.js";
import { loaded, loadedOnRequest } from "../ui/remote.js";
import { aversionChart } from "./aversion-chart.js";
import { roomMessage } from "./message.js";
import { podium } from "./podium.js";
import { rematchAddress } from "./rematches.js";
import { splits } from "./split.js";
import { standingsTable } from "./standings.js";

export function resultsScene(player, roster, hosting) {
  const { view: room, path } = player;
  const download = (label, ending) => h("a.button.plain", { href: url(`${path}/${ending}`), download: "" }, label);
  const winners = h("div.slot");
  const onward = h("div.row");
  const table = h("div.slot");
  const isDeal = room.kind === DEAL;
  const message = roomMessage(room, player.role);
  const rounds = isDeal ? splits(room) : [];

  const downloads = [
    download(t("roomResults.resultsForExcel"), "standings?format=excel"),
    isDeal && download(t("roomResults.decisionsForExcel"), "review?format=excel"),
    download(t("roomResults.transcript"), "transcript"),
  ];
  const element = h(
    "div.results",
    {},
    h(
      "section.finale",
      { "aria-label": t("roomResults.winnersLabel") },
      h("p.message", { role: "status", "--letters": message.length }, message),
      winners,
      onward,
    ),
    h("div.columns", {}, panel(t("standings.heading"), table)),
    h(
      "div.columns",
      {},
      isDeal && panel(t("aversionChart.heading"), aversions(player)),
      panel(t("roomResults.downloads"), h("div.row", {}, downloads), verdict(room)),
      rounds.length > 0 && panel(t("roomResults.offerByOffer"), rounds),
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
        ? h("a.button.gold", { href: rematchAddress(now, player.role) }, t("roomResults.goToRematch"))
        : hosting && moveButton(t("hosting.rematch"), () => hosting.rematch(), "gold.big"),
    );
  }

  return { element, update };
}

/** In `apart` the server solves every game for each who asks, so a spectator has to ask. */
function aversions({ view, path, role }) {
  const read = () => getSlowly(`${path}/review?limit=1000`);
  const draw = (review) => aversionChart(review, view.rules.currency);
  return view.mode === "together" || role === "host"
    ? loaded(read, draw)
    : loadedOnRequest(t("aversionChart.workItOut"), read, draw);
}
