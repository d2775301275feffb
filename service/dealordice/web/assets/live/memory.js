// What this browser remembers of each game and room: its tokens, a move that waits, and what it was shown.
// Keys name the server, so that a link with another ?api= can never be sent this server's tokens.

import { money } from "../ui/money.js";
import { server } from "./api.js";
import { isRoom } from "./feed.js";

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

/** Every game and room, newest first. */
export function recallAll() {
  const ids = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) ids.add(key.slice(PREFIX.length));
  } catch {
    // Then `unsaved` has them all.
  }
  return [...ids]
    .map(recall)
    .filter((entry) => entry.updatedAt)
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

/** Enough for the lobby to tell one from another. */
export function rememberProgress(view) {
  const { id, kind, code } = view;
  const name = [view.title || view.rules?.format || view.table, view.player].filter(Boolean).join(": ");
  remember(id, { id, kind, code, name, progress: progress(view), updatedAt: view.updated_at, over: view.phase === "finished" });
}

function progress(view) {
  if (isRoom(view)) return `${view.seats} joined`;
  if (view.rules) return view.result ? `won ${money(view.result.winnings, view.rules.currency)}` : `round ${view.round} of ${view.rules.rounds.length}`;
  return `${money(view.balance)} after roll ${view.rolls}`;
}
