// Makes a finished game's draws again, here, from its seeds.

import { hmac, sha256 } from "./sha256.js";

const utf8 = (text) => new TextEncoder().encode(text);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Gives a function that makes the next draw below a bound. */
function drawer(serverSeed, clientSeed, nonce) {
  let block, drawn = 0;
  return (bound) => {
    if (drawn % 8 === 0) block = new DataView(hmac(utf8(serverSeed), utf8(`${clientSeed}:${nonce}:${drawn / 8}`)).buffer);
    return Math.floor((block.getUint32(4 * (drawn++ % 8)) * bound) / 2 ** 32);
  };
}

function wrongDraw(game, event) {
  if (event.type === "pick") {
    const draw = drawer(game.fairness.server_seed, event.client_seed, 0);
    const pool = [...game.prizes];
    const wrong = game.cases.find(({ amount, label }) => {
      const [prize] = pool.splice(draw(pool.length), 1);
      return prize.amount !== amount || prize.label !== label;
    });
    return wrong && `Case ${wrong.number} does not hold what the seeds give.`;
  }
  if (event.type === "roll") {
    const draw = drawer(game.fairness.server_seed, event.client_seed, event.roll);
    return event.dice.some((die) => die !== 1 + draw(6)) && `Roll ${event.roll} is not what the seeds give.`;
  }
}

/** The first fault, or nothing. `saved` is what this browser noted while playing: {commitment, seeds}. */
export function findFault(game, events, saved) {
  const { algorithm, server_seed, commitment } = game.fairness;
  if (algorithm !== "hmac-sha256-v1" || utf8(server_seed).length > 64) return "The draws use an unknown method.";
  if (hex(sha256(utf8(server_seed))) !== (saved.commitment ?? commitment)) {
    return "The server's seed is not the one that it committed to.";
  }
  for (const [version, sent] of Object.entries(saved.seeds ?? {})) {
    if (events[version - 1]?.client_seed !== sent) return `Move ${version} did not use the seed that this browser sent.`;
  }
  return events.map((event) => wrongDraw(game, event)).find(Boolean);
}
