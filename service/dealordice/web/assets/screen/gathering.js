// The big screen before play: the code, the QR code, and names as they arrive.

import { t } from "../i18n/translate.js";
import { h, setText } from "../ui/dom.js";
import { amount } from "../ui/money.js";
import { localhostWarning } from "../ui/share.js";
import { invitation } from "../rooms/invitation.js";
import { teamBadge, teamOf } from "../rooms/teams.js";
import { addPlayerForm } from "./add-player.js";
import { isAlwaysLocked, nameOf } from "../rooms/common.js";

/** `controls` is {element, update}: whatever starts the play. */
export function gatheringScene(player, roster, controls, hosting) {
  const invite = invitation(player.view);
  const count = h("h2", { role: "status" });
  const names = h("ul.names", { tabindex: 0, "aria-label": t("gathering.namesLabel") });
  let chips = new Map();

  /** A name that is there already keeps its element, so that only a new one pops in. */
  function drawNames(room, rows) {
    const chip = (seat) =>
      h("li", {}, nameOf(seat), teamBadge(teamOf(room, seat)), room.mode === "apart" && seat.score !== null && amount(seat.score, player.session.currency));
    const keyOf = (seat) => `${seat.number} ${seat.score} ${seat.team}`;
    chips = new Map(rows.map((seat) => [keyOf(seat), chips.get(keyOf(seat)) ?? chip(seat)]));
    const wanted = [...chips.values()];
    for (const old of [...names.children]) if (!wanted.includes(old)) old.remove();
    wanted.forEach(
      (element, place) => names.children[place] === element || names.insertBefore(element, names.children[place] ?? null),
    );
    names.style.setProperty("--count", Math.max(1, rows.length));
  }

  function update() {
    const room = player.view;
    invite.update(room);
    setText(count, room.seats ? t("gathering.joined", { count: room.seats }) : t("gathering.nobodyYet"));
    drawNames(room, roster.current());
    return controls.update();
  }

  const arrivals = h("section.arrivals", {}, hosting && !isAlwaysLocked(player.view) && localhostWarning(), count, names);
  const naming =
    isAlwaysLocked(player.view) &&
    h("section.panel.naming", {}, h("h2.hero", {}, t("gathering.whoIsPlaying")), hosting && addPlayerForm(hosting));
  const board = h("div.board", { tabindex: 0, role: "group", "aria-label": t("gathering.roomLabel") }, invite.element, naming, arrivals);
  return { element: h("div.stage.gathering", {}, board, h("div.controls", {}, controls.element)), update };
}
