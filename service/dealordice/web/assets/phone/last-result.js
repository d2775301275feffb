// @ts-check
// A phone's way back to its result in the room before a rematch, and from there on to the rematch again.

/** @import { Rematch } from "../rooms/rematches.js" */
/** @import { Seat } from "../rooms/seat.js" */

import { t } from "../i18n/translate.js";
import { get } from "../client/api.js";
import { idIn } from "../client/views.js";
import { recallAll } from "../client/memory.js";
import { RETRY_DELAY_MS, sleep } from "../client/timing.js";
import { h, redraw } from "../ui/dom.js";

/**
 * @param {Seat} seat
 * @param {Rematch} rematch
 */
export function lastResultLink(seat, rematch) {
  const element = h("nav.last-result");
  const { kind, code, created_at } = seat.room;
  // No route of the API leads back to an earlier room, so only this browser's memory can.
  const earlierRooms = recallAll()
    .filter((entry) => entry.code === code && entry.createdAt < created_at && !entry.deleted)
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt));

  function link() {
    const { room, view, token, session } = seat;
    const onward = rematch.addressIn(room);
    if (onward) return { href: onward, label: t("roomResults.goToRematch") };
    // Once they are playing, the board needs the space. The lobby still lists the result.
    const isPlaying = view?.took_part && room.phase !== "finished" && !session.feed.deleted;
    const last = token && !isPlaying && earlierRooms.find((entry) => entry.seat === token);
    return last ? { href: `#/${kind}/rooms/${last.id}/seat/result`, label: t("phoneResult.last") } : null;
  }

  /** Whoever is looking back is taken on to the rematch when it asks something new, since silence is an answer. */
  async function awaitNextQuestion() {
    const { leaving } = seat.session;
    const onward = rematch.addressIn(seat.room);
    let first;
    while (onward && !leaving.aborted) {
      const next = await get(`${kind}/rooms/${idIn(seat.room.next ?? "")}`).catch(() => undefined);
      first ??= next;
      if (next?.phase === "finished" || leaving.aborted) return;
      if (next?.prompt && next.prompt.number !== first.prompt?.number) return location.replace(onward);
      await sleep(RETRY_DELAY_MS);
    }
  }

  function update() {
    const shown = link();
    element.hidden = !shown;
    redraw(element, shown, () => shown && h("a", { href: shown.href }, shown.label));
  }

  /** Whoever is left in a deleted rematch needs the link most, and there a notice covers its usual place. */
  function deletedScene() {
    const lobby = h("a.button.gold", { href: "#/" }, t("frame.goToLobby"));
    return { element: h("div.centred", {}, lobby, element), update };
  }

  awaitNextQuestion();
  return { element, update, deletedScene };
}
