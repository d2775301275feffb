// @ts-check
// What was last typed in the host's forms. They share it, so a title typed in one is there in the other.

import { recall, remember } from "../client/memory.js";

const KEY = "host-form";

/** @returns {Record<string, any>} */
export function recallDraft() {
  return recall(KEY);
}

/** @param {Record<string, unknown>} fields */
export function rememberDraft(fields) {
  remember(KEY, fields);
}

/**
 * Fills a field with what was last typed in it, and keeps that up to date.
 * @param {string} name
 * @param {HTMLInputElement} input
 */
export function drafted(name, input) {
  input.value = recallDraft()[name] ?? input.value;
  input.addEventListener("input", () => rememberDraft({ [name]: input.value }));
  return input;
}
