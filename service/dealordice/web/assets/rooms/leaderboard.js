// What stands beside the board during play: the leaders, and how latecomers can join.

import { t } from "../i18n/translate.js";
import { h, redraw } from "../ui/dom.js";
import { invitation } from "./invitation.js";
import { standingsTable } from "./standings.js";

export function leaderboard({ feed: { view: first }, currency }) {
  const parts = [invitation(first), leadersPanel(currency)];
  const update = (room) => parts.forEach((part) => part.update(room));
  update(first);
  return { elements: parts.map(({ element }) => element), update };
}

export function leadersPanel(currency) {
  const element = h("section.panel.leaders");

  function update(room) {
    element.hidden = room.private && !room.leaders.length;
    redraw(element, [room.leaders, room.seats], () => [h("h2", {}, t("standings.heading")), standingsTable(room, room.leaders, currency)]);
  }

  return { element, update };
}
