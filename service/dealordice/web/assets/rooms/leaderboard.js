// @ts-check
// What stands beside the board during play: the teams and the leaders, who has moved up, and how latecomers can join.
/** @import { Room } from "../client/views.js" */
/** @import { Session } from "../session/session.js" */
import { t } from "../i18n/translate.js";
import { h, redraw } from "../ui/dom.js";
import { invitation } from "./invitation.js";
import { standingsTable } from "./standings.js";
import { teamsTable } from "./teams.js";

/** @typedef {{number: number, rank: number | null, score: number | null}} Ranked */

const LEADERS_UNDER_TEAMS = 5;

/** @param {Session<Room>} session */
export function leaderboard({ feed: { view: first }, currency }) {
  const parts = [invitation(first), leadersPanel(currency)];
  const update = (/** @type {Room} */ room) => parts.forEach((part) => part.update(room));
  update(first);
  return { elements: parts.map(({ element }) => element), update };
}

/** @param {string} currency */
export function leadersPanel(currency) {
  const element = h("section.panel.leaders");
  const [seatRises, teamRises] = [rises(), rises()];

  /** @param {Room} room */
  function update(room) {
    const { teams, leaders, seats } = room;
    const shown = teams.length ? leaders.slice(0, LEADERS_UNDER_TEAMS) : leaders;
    element.hidden = room.private && !leaders.length;
    redraw(element, [leaders, teams, seats], () => [
      teams.length > 0 && [h("h2", {}, t("teams.heading")), teamsTable(teams, currency, teamRises(teams))],
      h("h2", {}, t("standings.heading")),
      standingsTable(room, shown, currency, seatRises(leaders)),
    ]);
  }

  return { element, update };
}

/** Gives a function that is shown each new list, and gives the arrow of whoever rose when the scores last changed. */
function rises() {
  /** @type {Ranked[][]} */
  let [before, now] = [[], []];
  return (/** @type {Ranked[]} */ rows) => {
    const earlier = (/** @type {Ranked[]} */ list, /** @type {Ranked} */ row) =>
      list.find(({ number }) => number === row.number);
    if (rows.some((row) => (earlier(now, row) ?? row).score !== row.score)) before = now;
    now = rows;
    return (/** @type {Ranked} */ row) => {
      const was = before.length ? (earlier(before, row) ?? { rank: Infinity }).rank : null;
      const hasRisen = was !== null && row.rank !== null && row.rank < was;
      return hasRisen && h("span.risen", { role: "img", "aria-label": t("standings.movedUp") }, "▲");
    };
  };
}
