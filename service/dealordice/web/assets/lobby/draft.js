// @ts-check
// What was last typed in the host's forms. They share it, so a title typed in one is there in the other.

import { recall, remember } from "../live/memory.js";

const KEY = "host-form";

/** @returns {Record<string, any>} */
export function recallDraft() {
  return recall(KEY);
}

/** @param {Record<string, unknown>} fields */
export function rememberDraft(fields) {
  remember(KEY, fields);
}
