// Rows of the standings, as a table and as a podium.

import { h } from "../ui/dom.js";
import { ordinal } from "../ui/frame.js";
import { amount, money } from "../ui/money.js";

const STEPS = 3;
const NAMES_ON_A_STEP = 4;

export const currencyOf = (room) => room.rules?.currency ?? room.currency;

/** A name may be written right to left, which must not turn what stands beside it. */
export const nameOf = ({ name }) => h("bdi", {}, name);

export function standingsTable(room, rows) {
  const row = (seat) =>
    h(
      "tr",
      {},
      h("td.rank", {}, seat.rank ?? ""),
      h("td", {}, nameOf(seat), seat.label && h("small.note", {}, seat.label), chipsNote(room, seat)),
      h(
        "td.score",
        {},
        seat.score === null ? h("span.note", {}, withoutScore(room, seat)) : amount(seat.score, currencyOf(room)),
      ),
    );
  const others = room.seats - rows.length;
  return [
    h("table.standings", { "aria-label": "Standings" }, h("tbody", {}, rows.map(row))),
    others > 0 && h("p.note", {}, `and ${others.toLocaleString("en-US")} more`),
  ];
}

function chipsNote(room, { chips_added: chips }) {
  if (!chips) return null;
  return h("small.note", {}, `${money(Math.abs(chips), currencyOf(room))} ${chips > 0 ? "added" : "taken"} by the host`);
}

function withoutScore({ phase, mode }, { game }) {
  if (phase === "finished") return "no score";
  return mode === "together" ? "still in" : game ? "playing" : "to play";
}

/** A step for each of the three highest scores, which many may share. */
export function podium(room, rows) {
  const ranks = [...new Set(rows.map(({ rank }) => rank))].filter(Boolean).slice(0, STEPS);
  const steps = ranks.map((rank, place) => {
    const tied = rows.filter((seat) => seat.rank === rank);
    const hidden = tied.length - NAMES_ON_A_STEP;
    const mayGoOn = tied.at(-1) === rows.at(-1) && rows.length < room.seats;
    const more = hidden > 0 && h("span.note", {}, mayGoOn ? "and many more" : `and ${hidden} more`);
    const block = h("div.step", {}, h("strong", {}, ordinal(rank)), amount(tied[0].score, currencyOf(room)));
    return h("li", { "--place": place }, h("div.winners", {}, tied.slice(0, NAMES_ON_A_STEP).map(nameOf), more), block);
  });
  return steps.length > 0 && h("ol.podium", { "aria-label": "The podium" }, steps);
}
