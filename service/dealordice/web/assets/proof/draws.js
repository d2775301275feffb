// Makes a finished game's or room's draws again, here, from its seeds.

import { wrongClockCase, wrongClockRoll } from "./clock-moves.js";
import { hmac, sha256 } from "./sha256.js";

const utf8 = (text) => new TextEncoder().encode(text);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Gives a function that makes the next draw below a bound. */
function drawer(serverSeed, clientSeed, nonce) {
  let block,
    drawn = 0;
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
  if (event.dice) {
    const draw = drawer(game.fairness.server_seed, event.client_seed, event.roll);
    return event.dice.some((die) => die !== 1 + draw(6)) && `Roll ${event.roll} is not what the seeds give.`;
  }
}

function unlikeWhatWasSeen(game, events, { seeds = {}, dice = {}, cases = {} }) {
  const seedsUsed = new Map(events.map((event) => [event.version, event.client_seed]));
  for (const [version, sent] of Object.entries(seeds)) {
    if (seedsUsed.get(Number(version)) !== sent) return `Move ${version} did not use the seed that this browser sent.`;
  }
  const rolled = new Map(events.map((event) => [event.roll, String(event.dice)]));
  for (const [roll, shown] of Object.entries(dice)) {
    if (rolled.get(Number(roll)) !== String(shown)) return `Roll ${roll} is not the one that this browser was shown.`;
  }
  for (const [number, shown] of Object.entries(cases)) {
    if (game.cases[number - 1]?.amount !== shown) return `Case ${number} does not hold what this browser was shown.`;
  }
}

/** The first fault, or nothing. `seen` is what the witness noted. */
export function findFault(game, events, seen) {
  const { algorithm, server_seed, commitment } = game.fairness;
  if (algorithm !== "hmac-sha256-v1" || utf8(server_seed).length > 64) return "The draws use an unknown method.";
  if (hex(sha256(utf8(server_seed))) !== (seen.commitment ?? commitment)) {
    return "The server's seed is not the one that it committed to.";
  }
  return (
    events.map((event) => wrongDraw(game, event)).find(Boolean) ??
    wrongClockCase(events, game.cases, (clientSeed, nonce) => drawer(server_seed, clientSeed, nonce)) ??
    wrongClockRoll(events) ??
    unlikeWhatWasSeen(game, events, seen)
  );
}
