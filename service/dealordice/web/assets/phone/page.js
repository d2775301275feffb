// @ts-check
// A room's page for a player. A newcomer gets the name field at once, and the rest is fetched while they type.

import { recall } from "../client/memory.js";
import { fetchGame } from "../games/catalogue.js";
import { openRoom } from "../rooms/rematches.js";
import { focusOn, h } from "../ui/dom.js";
import { topBar } from "../ui/frame.js";
import { fetchPart } from "../ui/loading.js";
import { joinScene } from "./join.js";

/** @typedef {{kind: string, id: string, again?: string, result?: string, token?: string}} Link */

let hasFailed = false;

/**
 * @param {Link} link
 * @param {AbortSignal} leaving
 */
export async function phonePage(link, leaving) {
  const room = await openRoom(link.kind, link.id);
  const join = joinScene(room);
  const main = h("main.game", {}, join.element);

  async function fetchRest() {
    const [{ playerParts }, game] = await Promise.all([
      fetchPart(import("./player.js")),
      fetchGame(link.kind),
    ]);
    return playerParts(game, room, link, { join, main }, leaving);
  }

  const known = recall(room.id);
  const isNewcomer = !link.token && !known.seat && !known.id;
  if (!isNewcomer || hasFailed) return [await fetchRest(), main];

  // The name field must stay where it is, or a phone would close its keyboard.
  const bar = topBar(h("h1", {}, room.title));
  fetchRest().then(
    (parts) => {
      const wasInMenu = bar.contains(document.activeElement);
      bar.replaceWith(...parts);
      if (wasInMenu) focusOn(".language select");
    },
    () => {
      hasFailed = true; // The second try shows what is wrong, as any page does that cannot be fetched.
      if (!leaving.aborted) dispatchEvent(new Event("hashchange"));
    },
  );
  return [bar, main];
}
