// What this browser remembers of each game and room: its tokens, the moves that wait, and what it was shown.
// Keys name the server, so that a link with another ?api= can never be sent this server's tokens.

import { t } from "../i18n/translate.js";
import { displayName } from "../ui/frame.js";
import { money } from "../ui/money.js";
import { server } from "./api.js";
import { isRoom } from "./feed.js";

const PREFIX = `dealordice ${server} `;
const OBSERVED = " observed";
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

/** Every game and room, newest first, with its `name` and `progress` in words. */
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
    .map(inWords)
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

/** Enough for the lobby to tell one from another. */
export function rememberProgress(view) {
  const { id, kind, code, title, player, rules } = view;
  const summary = {
    title,
    player,
    format: rules?.format ?? view.table,
    currency: rules?.currency ?? view.currency,
    ...progressOf(view),
  };
  const times = { createdAt: view.created_at, updatedAt: view.updated_at };
  rememberObserved(id, { id, kind, code, summary, ...times, over: view.phase === "finished" });
}

function progressOf(view) {
  if (isRoom(view)) return { seats: view.seats };
  if (!view.rules) return { balance: view.balance, rolls: view.rolls };
  return view.result ? { winnings: view.result.winnings } : { round: view.round, rounds: view.rules.rounds.length };
}

/** Version 1 stored no summary, but a `name` and a `progress` in English, which are shown as they are. */
function inWords(entry) {
  if (!entry.summary) return entry;
  const { title, format, player } = entry.summary;
  const game = title || displayName(format);
  const name = player ? t("savedProgress.gameAndPlayer", { game, player }) : game;
  return { ...entry, name, progress: progressInWords(entry.summary) };
}

function progressInWords({ seats, balance, rolls, winnings, round, rounds, currency }) {
  if (seats !== undefined) return t("savedProgress.joined", { count: seats });
  if (winnings !== undefined) return t("savedProgress.won", { amount: money(winnings, currency) });
  if (round !== undefined) return t("savedProgress.round", { round, rounds });
  return t("savedProgress.balance", { amount: money(balance, currency), roll: rolls });
}
