// What stands beside the board during play: the leaders, and how latecomers can join.

import { t } from "../i18n/translate.js";
import { h, redraw } from "../ui/dom.js";
import { invitation } from "./invitation.js";
import { standingsTable } from "./standings.js";

export function leaderboard(first) {
  const invite = invitation(first);
  const leaders = h("section.panel.leaders");

  function update(room) {
    invite.update(room);
    redraw(leaders, [room.leaders, room.seats], () => [h("h2", {}, t("standings.heading")), standingsTable(room, room.leaders)]);
  }

  update(first);
  return { elements: [invite.element, leaders], update };
}
