// @ts-check
// Whether a room's screens may give advice on an offer that is still open. The server keeps no such setting, so the
// host's choice travels in links. A screen that has not heard of it, such as a phone that typed the code, gives none.

import { recall, remember } from "./memory.js";

const IN_LINK = /\?advice=(early|late)$/;

/** @param {string} roomId */
export function allowsEarlyAdvice(roomId) {
  return recall(roomId).advice === "early";
}

/**
 * @param {string} roomId
 * @param {boolean} allowed
 */
export function allowEarlyAdvice(roomId, allowed) {
  remember(roomId, { advice: allowed ? "early" : "late" });
}

/**
 * What a link to the room ends with.
 * @param {string} roomId
 */
export function adviceSuffix(roomId) {
  const { advice } = recall(roomId);
  return advice ? `?advice=${advice}` : "";
}

/** Takes the choice out of the address, so that a reload cannot undo a later one. */
export function takeLinkedAdvice() {
  const advice = IN_LINK.exec(location.hash)?.[1];
  if (advice) history.replaceState(null, "", location.hash.replace(IN_LINK, ""));
  return advice;
}
