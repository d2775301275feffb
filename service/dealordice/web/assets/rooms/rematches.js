// @ts-check
// A rematch is a new room with the same code and tokens. This carries a browser's part in one room over to the next.

/** @import { Room } from "../client/views.js" */

import { firstView } from "../client/entry.js";
import { setLinkOptions, takeLinkedOptions } from "../client/links.js";
import { recall, recallAll, remember } from "../client/memory.js";
import { asProblem } from "../client/problems.js";
import { idIn } from "../client/views.js";

/** @typedef {Awaited<ReturnType<typeof findRematch>>} Rematch */

/**
 * It goes by the code, so that a phone that missed the rematch still finds its seat.
 * @param {string} kind
 * @param {string} id
 * @returns {Promise<Room>}
 */
export async function openRoom(kind, id) {
  const linkedOptions = takeLinkedOptions();
  const room = await firstView(kind, "rooms", id);
  const sameCode = recallAll().filter((entry) => entry.code === room.code);
  if (sameCode.length && !recall(id).code) {
    const { seat, seatTokens, seatsPutAside, options } = sameCode[0];
    remember(id, { seat, seatTokens, seatsPutAside, options });
  }
  // These serve every room with the code, whichever this browser met first.
  for (const role of ["host", "banker"]) {
    const token = recall(id)[role] ?? sameCode.find((entry) => entry[role])?.[role];
    if (token) remember(id, { [role]: token });
  }
  if (linkedOptions) setLinkOptions(id, linkedOptions);
  return room;
}

/**
 * @param {Room} first The room as the page found it.
 * @param {string} role
 * @param {boolean} [wantsResult] A seat says so in its address, since its plain link must lead to the game that is on.
 */
export async function findRematch(first, role, wantsResult = false) {
  const { kind } = first;
  // A room goes on naming a rematch that has been deleted, until another is made.
  const deleted = first.next && (await isDeleted(kind, first.next)) ? first.next : null;
  const cameBack = role !== "seat" || wantsResult;

  /** @param {Room} room */
  const addressIn = ({ next }) => (next && next !== deleted ? `#/${kind}/rooms/${idIn(next)}/${role}` : null);

  /**
   * Whoever has come back for the results follows only a rematch that is made while they look.
   * @param {Room} room
   */
  function follow(room) {
    const address = addressIn(room);
    if (!address || (cameBack && room.next === first.next)) return;
    location[role === "seat" ? "replace" : "assign"](address);
  }

  return { addressIn, follow };
}

/**
 * @param {string} kind
 * @param {string} path
 */
async function isDeleted(kind, path) {
  try {
    await firstView(kind, "rooms", idIn(path));
    return false;
  } catch (error) {
    if (asProblem(error).missing) return true;
    throw error;
  }
}
