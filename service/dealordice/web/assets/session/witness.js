// @ts-check
// Notes what this browser saw and sent during play: for the lobby's list, and to hold the transcript to it afterwards.

/** @import { View } from "../client/views.js" */
/** @import { Game } from "../games/game.js" */

import { DRAFT, forget, recall, recallAll, remember, rememberObserved } from "../client/memory.js";
import { idIn, isRoom } from "../client/views.js";

const MOST_DRAWS = 1_000; // A browser's storage is small, and the tokens are in it too.

/** @param {object} byNumber */
const latest = (byNumber) => Object.fromEntries(Object.entries(byNumber).slice(-MOST_DRAWS));

/**
 * A draw that was seen is never replaced. A commitment counts only if it came before the first draw.
 * @param {Game} game
 * @param {View} view
 */
export function witnessView(game, view) {
  const { id, kind, title, fairness } = view;
  const seen = recall(id);
  const draws = Object.entries(game.proof.drawsShown(view));
  const progress = isRoom(view) ? { seats: view.seats } : { player: view.player, ...game.progressOf(view) };
  const summary = { title, format: game.variantOf(view), currency: game.currencyOf(view), ...progress };
  const room = !isRoom(view) && view.room ? idIn(view.room) : undefined;
  rememberObserved(id, {
    id,
    kind,
    code: isRoom(view) ? view.code : undefined,
    room,
    summary: room ? undefined : summary, // The lobby lists no seat's game, so its name need not be kept.
    deleted: false,
    createdAt: view.created_at,
    updatedAt: (isRoom(view) && view.finished_at) || view.updated_at,
    over: view.phase === "finished",
    commitment: seen.commitment ?? (fairness?.client_seed === null ? fairness.commitment : undefined),
    ...Object.fromEntries(draws.map(([name, shown]) => [name, latest({ ...shown, ...seen[name] })])),
  });
}

/**
 * @param {View} view The move's response.
 * @param {string} seed
 */
export function witnessSeed({ id, version }, seed) {
  // A draw that this browser made itself owes nothing to the seeds that it gave autopilot.
  remember(id, { seeds: latest({ ...recall(id).seeds, [version]: seed }), autopilotSeeds: undefined });
}

/**
 * A bare 404 only hides it, since its tokens are needed again if it comes back.
 * @param {{id: string, title: string | null}} view
 * @param {boolean} isConfirmed
 */
export function witnessDeletion({ id, title }, isConfirmed) {
  if (!isConfirmed) return rememberObserved(id, { deleted: true });
  for (const entry of recallAll()) if (entry.room === id) forget(entry.id);
  forget(id);
  if (title && recall(DRAFT).title?.trim() === title) remember(DRAFT, { title: undefined });
}
