// @ts-check
// The page's own links to games and rooms. A room's link may end in options, such as `?advice=early`. The server keeps
// none of them, so each screen remembers those that it was opened with, and passes them on.

/** @import { View } from "./views.js" */

import { recall, remember } from "./memory.js";
import { isRoom } from "./views.js";

const OPTIONS = /\?(\w+=\w+(&\w+=\w+)*)$/;

/**
 * @param {View} view
 * @param {string[]} parts Such as a role and its token.
 */
export function address(view, ...parts) {
  const path = ["#", view.kind, ...(isRoom(view) ? ["rooms"] : []), view.id, ...parts].join("/");
  const options = String(new URLSearchParams(linkOptions(view.id)));
  return options ? `${path}?${options}` : path;
}

/**
 * @param {string} roomId
 * @returns {Record<string, string>}
 */
export function linkOptions(roomId) {
  return recall(roomId).options ?? {};
}

/**
 * @param {string} roomId
 * @param {Record<string, string>} options
 */
export function setLinkOptions(roomId, options) {
  remember(roomId, { options: { ...linkOptions(roomId), ...options } });
}

/** Takes the options out of the address, so that a reload cannot undo a later choice. */
export function takeLinkedOptions() {
  const options = OPTIONS.exec(location.hash)?.[1];
  if (options) history.replaceState(null, "", location.hash.replace(OPTIONS, ""));
  return options && Object.fromEntries(new URLSearchParams(options));
}
