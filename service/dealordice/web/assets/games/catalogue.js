// @ts-check
// The list of games. It is the only script outside a game's folder that names one.

/** @import { Game } from "./game.js" */

import { unreachable } from "../client/problems.js";
import { addSentences } from "../i18n/language.js";
import { fetchPart } from "../ui/loading.js";

/** @type {Record<string, () => Promise<{game: Game}>>} */
const GAMES = {
  "deal-or-no-deal": () => import("./deal-or-no-deal/index.js"),
  "chuck-a-luck": () => import("./chuck-a-luck/index.js"),
  quiz: () => import("./quiz/index.js"),
};

const STYLES_OF_PLAY = ["stage", "rooms", "moves"].map((name) => `assets/styles/${name}.css`);

export const KINDS = Object.keys(GAMES);

/**
 * Fetches a game with its sentences, and the styles that all games share. Its larger parts wait until a page asks for them.
 * @param {string} kind
 */
export async function fetchGame(kind) {
  const sentences = addSentences(`assets/games/${kind}`).catch(() => Promise.reject(unreachable()));
  const [{ game }] = await Promise.all([fetchPart(GAMES[kind](), ...STYLES_OF_PLAY), sentences]);
  return game;
}
