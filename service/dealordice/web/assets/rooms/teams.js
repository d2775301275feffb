// @ts-check
// A room's teams: each one's badge, their standings, and the cheer for the winner.
/** @import { Team } from "api" */
/** @import { Room } from "../client/views.js" */
import { rich, t } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { amount } from "../ui/money.js";
import { nameOf } from "./common.js";
import { crown } from "./podium.js";

/** By number, so that a list of them keeps still as the scores change. @param {Room} room */
export function teamsInOrder({ teams }) {
  return [...teams].sort((a, b) => a.number - b.number);
}

/**
 * @param {Room} room
 * @param {{team: number | null} | null} seat
 */
export function teamOf({ teams }, seat) {
  return teams.find(({ number }) => number === seat?.team);
}

/**
 * It has no colour, since a team may well be called Red.
 * @param {Team} [team]
 */
export function teamBadge(team) {
  return team && h("small.team-badge", {}, nameOf(team));
}

/**
 * @param {Team[]} teams
 * @param {string} currency
 * @param {(team: Team) => unknown} [mark] What stands after a name.
 */
export function teamsTable(teams, currency, mark) {
  const rows = teams.map((team) =>
    h(
      "tr",
      {},
      h("td.rank", {}, team.rank ?? ""),
      h("td", {}, nameOf(team), mark?.(team)),
      h(
        "td.score",
        {},
        team.score === null ? h("span.note", {}, t("standings.noScore")) : amount(team.score, currency),
      ),
    ),
  );
  return h("table.standings.teams", { "aria-label": t("teams.heading") }, h("tbody", {}, rows));
}

/**
 * @param {Team[]} teams
 * @param {string} currency
 */
export function teamCheer(teams, currency) {
  const [first, ...others] = teams.filter(({ rank }) => rank === 1);
  if (!first) return null;
  const names = h(
    "span",
    {},
    nameOf(first),
    others.map((team) => [" · ", nameOf(team)]),
  );
  const values = { team: names, amount: amount(first.score ?? 0, currency) };
  const words = others.length ? rich("teams.shareTheWin", values) : rich("teams.wins", values);
  return h("p.accolade.winning-team", {}, crown(), h("span", {}, words));
}
