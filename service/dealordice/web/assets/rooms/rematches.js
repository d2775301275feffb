// A rematch is a new room with the same code and tokens. This carries a browser's part in one room over to the next.

import { firstView } from "../live/entry.js";
import { idIn } from "../live/feed.js";
import { recall, recallAll, remember } from "../live/memory.js";

/** It goes by the code, so that a phone that missed the rematch still finds its seat. */
export async function openRoom(kind, id) {
  const room = await firstView(kind, "rooms", id);
  const earlier = !recall(id).code && recallAll().find((entry) => entry.code === room.code);
  if (earlier) {
    const { host, banker, seat, seatTokens, seatsPutAside } = earlier;
    remember(id, { host, banker, seat, seatTokens, seatsPutAside });
  }
  return room;
}

export function rematchAddress({ kind, next }, role) {
  return `#/${kind}/rooms/${idIn(next)}/${role}`;
}

/** Gives a function to call with each view. A seat always follows. Another screen does not if it has come back
 * for the results. */
export function rematchFollower({ id, next: nextAtFirst }, role) {
  const cameBack = role !== "seat" && nextAtFirst && recall(id).followed?.[role];
  return (room) => {
    if (!room.next || cameBack) return;
    remember(id, { followed: { ...recall(id).followed, [role]: true } });
    location[role === "seat" ? "replace" : "assign"](rematchAddress(room, role));
  };
}
