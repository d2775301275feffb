// @ts-check
// Finds out whether a move that got no response was made, by reading the game or the room. It sends no move.

/** @import { Move, View } from "../client/views.js" */
/** @import { Game } from "../games/game.js" */

import { get } from "../client/api.js";
import { asProblem } from "../client/problems.js";

/**
 * Gives undefined where nothing that can be read tells.
 * @param {Game} game
 * @param {Move} move
 * @returns {Promise<boolean | undefined>}
 */
export async function wasMade(game, move) {
  const { subject, action, body, token } = move;
  try {
    // The token that a join chose works only if the join was made.
    if (action === "seats") return Boolean(await get(`${subject}/seat`, body.token));
    if (action === "games") return Boolean((await get(`${subject}/seat`, token)).game);
    if (!move.isAnswer) return shows(game, await get(subject), move);
    const seat = await get(`${subject}/seat`, token);
    const { prompt } = await get(subject);
    return game.moves[action].answer?.isShown(seat, body, prompt?.number === body.prompt);
  } catch (error) {
    if (asProblem(error).retryable) throw error;
    return action === "seats" ? false : undefined;
  }
}

/**
 * Whether a view that is at hand already shows a move whose response is still to come.
 * @param {Game} game
 * @param {View | undefined} view
 * @param {Move} move
 */
export function isShownIn(game, view, move) {
  return Boolean(view && move.unconfirmed && !move.isAnswer && shows(game, view, move));
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {Move} move
 */
function shows(game, view, move) {
  return view.version !== move.seen.version && game.moves[move.action]?.isShown?.(view, move);
}
