// @ts-check
// The links to a room that its big screen can give out.
/** @import { Room } from "../client/views.js" */
/** @import { Player } from "../session/player.js" */
import { send } from "../client/api.js";
import { address } from "../client/links.js";
import { recall, remember } from "../client/memory.js";
import { asProblem } from "../client/problems.js";
import { t } from "../i18n/translate.js";
import { isAlwaysLocked } from "../rooms/common.js";
import { h, moveButton, setText } from "../ui/dom.js";
import { openShare } from "../ui/share.js";

/** @param {Player<Room>} player */
export function openRoomLinks(player) {
  const { view: room, role, session } = player;
  const lacksBanker = role === "host" && session.game.hasHumanBanker?.(room) && !recall(room.id).banker;
  openShare(t("roomLinks.heading"), links(room, role), lacksBanker && newBankerLink(player));
}

/**
 * For a host in another browser than the one that opened the room.
 * @param {Player<Room>} player
 */
function newBankerLink(player) {
  const error = h("p.error", { role: "alert" });

  async function make() {
    try {
      const { token } = await send({ path: `${player.path}/banker-token`, body: {}, token: player.token });
      remember(player.view.id, { banker: token });
      error.closest("dialog")?.close();
      openRoomLinks(player);
    } catch (failure) {
      setText(error, asProblem(failure).message);
    }
  }

  const name = t("roomLinks.banker");
  const words = h("p", {}, h("strong", {}, name), h("small.note", {}, t("roomLinks.bankerLost")));
  const row = h("div.row", {}, moveButton(t("hosting.makeNewLink"), make));
  return h("div.link", { role: "group", "aria-label": name }, words, row, error);
}

/**
 * @param {Room} room
 * @param {string} role
 */
function links(room, role) {
  const { host, banker } = role === "host" ? recall(room.id) : {};
  return [
    !isAlwaysLocked(room) && {
      name: t("roomLinks.players"),
      hint: t("roomLinks.playersHint", { code: room.code }),
      fragment: address(room),
    },
    { name: t("roomLinks.bigScreen"), hint: t("roomLinks.bigScreenHint"), fragment: address(room, "watch") },
    banker && {
      name: t("roomLinks.banker"),
      hint: t("roomLinks.bankerHint"),
      fragment: address(room, "banker", banker),
    },
    host && {
      name: t("roomLinks.host"),
      hint: t("roomLinks.hostHint"),
      fragment: address(room, "host", host),
    },
  ];
}
