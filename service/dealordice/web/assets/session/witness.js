// @ts-check
// Notes what this browser saw and sent during play: for the lobby's list, and to hold the transcript to it afterwards.

/** @import { View } from "../client/views.js" */
/** @import { Game } from "../games/game.js" */

import { recall, remember, rememberObserved } from "../client/memory.js";
import { isRoom } from "../client/views.js";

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
  rememberObserved(id, {
    id,
    kind,
    code: isRoom(view) ? view.code : undefined,
    summary: { title, format: game.variantOf(view), currency: game.currencyOf(view), ...progress },
    createdAt: view.created_at,
    updatedAt: view.updated_at,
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
  remember(id, { seeds: latest({ ...recall(id).seeds, [version]: seed }) });
}
