// Makes a finished game's or room's draws again, here, from its seeds.

import { t } from "../i18n/translate.js";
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
    return wrong && t("proof.fault.wrongCase", { number: wrong.number });
  }
  if (event.dice) {
    const draw = drawer(game.fairness.server_seed, event.client_seed, event.roll);
    return event.dice.some((die) => die !== 1 + draw(6)) && t("proof.fault.wrongRoll", { roll: event.roll });
  }
}

function unlikeWhatWasSeen(game, events, { seeds = {}, dice = {}, cases = {} }) {
  const seedsUsed = new Map(events.map((event) => [event.version, event.client_seed]));
  for (const [version, sent] of Object.entries(seeds)) {
    if (seedsUsed.get(Number(version)) !== sent) return t("proof.fault.seedNotUsed", { move: Number(version) });
  }
  const rolled = new Map(events.map((event) => [event.roll, String(event.dice)]));
  for (const [roll, shown] of Object.entries(dice)) {
    if (rolled.get(Number(roll)) !== String(shown)) return t("proof.fault.rollNotShown", { roll: Number(roll) });
  }
  for (const [number, shown] of Object.entries(cases)) {
    if (game.cases[number - 1]?.amount !== shown) return t("proof.fault.caseNotShown", { number: Number(number) });
  }
}

/** The first fault, or nothing. `seen` is what the witness noted. */
export function findFault(game, events, seen) {
  const { algorithm, server_seed, commitment } = game.fairness;
  if (algorithm !== "hmac-sha256-v1" || utf8(server_seed).length > 64) return t("proof.fault.unknownMethod");
  if (hex(sha256(utf8(server_seed))) !== (seen.commitment ?? commitment)) {
    return t("proof.fault.wrongSeed");
  }
  return (
    events.map((event) => wrongDraw(game, event)).find(Boolean) ??
    wrongClockCase(events, game.cases, (clientSeed, nonce) => drawer(server_seed, clientSeed, nonce)) ??
    wrongClockRoll(events) ??
    unlikeWhatWasSeen(game, events, seen)
  );
}
