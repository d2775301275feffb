// Rows of the standings, as a table.

import { t } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { amount, money } from "../ui/money.js";
import { nameOf } from "./common.js";
import { teamBadge, teamOf } from "./teams.js";

/** `mark` gives what stands after a name. */
export function standingsTable(room, rows, currency, mark) {
  const row = (seat) =>
    h(
      "tr",
      {},
      h("td.rank", {}, seat.rank ?? ""),
      h("td", {}, nameOf(seat), mark?.(seat), teamBadge(teamOf(room, seat)), seat.label && h("small.note", {}, seat.label), absenceNote(room, seat)),
      h(
        "td.score",
        {},
        seat.score === null ? h("span.note", {}, withoutScore(room, seat)) : amount(seat.score, currency),
      ),
    );
  const others = room.seats - rows.length;
  return [
    h("table.standings", { "aria-label": t("standings.heading") }, h("tbody", {}, rows.map((seat) => [row(seat), chipsRow(seat, currency)]))),
    others > 0 && h("p.note", {}, t("standings.andMore", { count: others })),
  ];
}

/** A row of its own, since beside the board the name's column is too narrow for an amount. */
function chipsRow({ chips_added, rebuys }, currency) {
  const corrected = chips_added - rebuys;
  const values = { amount: money(Math.abs(corrected), currency) };
  const words = [
    rebuys > 0 && t("standings.rebought", { amount: money(rebuys, currency) }),
    corrected !== 0 && (corrected > 0 ? t("standings.chipsAdded", values) : t("standings.chipsTaken", values)),
  ].filter(Boolean);
  return words.length > 0 && h("tr.chips-added", {}, h("td"), h("td.note", { colspan: 2 }, words.join(" · ")));
}

/** It explains a score with no rank. */
function absenceNote({ phase }, { took_part, score }) {
  return phase === "finished" && !took_part && score !== null && h("small.note", {}, t("standings.tookNoPart"));
}

function withoutScore({ phase, mode }, { game }) {
  if (phase === "finished") return t("standings.noScore");
  return mode === "together" ? t("standings.stillIn") : game ? t("standings.playing") : t("standings.yetToPlay");
}
