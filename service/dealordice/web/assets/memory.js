// What this browser remembers of each game: tokens, the first commitment it saw, and the seeds it sent.
// Keys name the server, so that a link with another ?api= can never be sent this server's tokens.

import { server } from "./api.js";

const PREFIX = `dealordice ${server} `;
const unsaved = new Map(); // for browsers that refuse storage

export function recall(id) {
  try {
    return unsaved.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id)) ?? {};
  } catch {
    return {};
  }
}

export function remember(id, facts) {
  const all = { ...recall(id), ...facts };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(all));
    unsaved.delete(id);
  } catch {
    unsaved.set(id, all);
  }
}

/** The games that this browser can still play, newest first. */
export function unfinishedGames() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => recall(key.slice(PREFIX.length)))
      .filter((game) => game.player && game.updatedAt && !game.over)
      .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
  } catch {
    return [];
  }
}
