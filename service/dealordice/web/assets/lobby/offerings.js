// @ts-check
// Every game, with what it offers on this server.

import { KINDS, fetchGame } from "../games/catalogue.js";

/** @typedef {Awaited<ReturnType<typeof fetchOfferings>>[number]} Offered */

export function fetchOfferings() {
  return Promise.all(
    KINDS.map(async (kind) => {
      const game = await fetchGame(kind);
      const { fetchOffering, progressInWords } = await game.fetchLobby();
      return { game, progressInWords, ...(await fetchOffering(game)) };
    }),
  );
}
