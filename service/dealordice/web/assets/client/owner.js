// @ts-check
// The owner's token, if this browser has been given it. It opens every room, so no link to a room ever holds it.
import { recall, remember } from "./memory.js";

const SAVED = "owner";

/** @returns {string | undefined} */
export function ownerToken() {
  return recall(SAVED).token;
}

/** @param {string | undefined} token */
export function keepOwnerToken(token) {
  remember(SAVED, { token });
}
