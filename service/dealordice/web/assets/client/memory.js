// What this browser remembers of each game and room: its tokens, the moves that wait, and what it was shown.
// Keys name the server, so that a link with another ?api= can never be sent this server's tokens.

import { server } from "./api.js";

const PREFIX = `dealordice ${server} `;
const OBSERVED = " observed";
/** The key of what was last typed in the host's forms. */
export const DRAFT = "host-form";
const unsaved = new Map(); // for browsers that refuse storage

function read(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key)) ?? {};
  } catch {
    return {};
  }
}

export function recall(id) {
  return { ...read(id), ...read(id + OBSERVED) };
}

export function remember(key, facts) {
  const all = { ...read(key), ...facts };
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(all));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, all);
  }
}

/** Every open tab writes these at each change. They are kept apart, or one tab could undo another's newest token. */
export function rememberObserved(id, facts) {
  remember(id + OBSERVED, facts);
}

export function forget(id) {
  for (const key of [id, id + OBSERVED]) {
    unsaved.delete(key);
    try {
      localStorage.removeItem(PREFIX + key);
    } catch {
      // Then it was only in `unsaved`.
    }
  }
}

/** Every game and room, newest first. */
export function recallAll() {
  const keys = [...unsaved.keys()];
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.push(key.slice(PREFIX.length));
  } catch {
    // Then `unsaved` has them all.
  }
  return [...new Set(keys.map((key) => key.replace(OBSERVED, "")))]
    .map(recall)
    .filter((entry) => entry.updatedAt)
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}
