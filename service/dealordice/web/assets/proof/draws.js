// @ts-check
// Makes a finished game's or room's draws again, here, from its seeds.

/** @import { View } from "../client/views.js" */
/** @import { Game } from "../games/game.js" */

import { t } from "../i18n/translate.js";
import { hmac, sha256 } from "./sha256.js";

/** @typedef {(clientSeed: string, nonce: number) => (bound: number) => number} Drawer */

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);
/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * The first fault, or nothing.
 * @param {Game} game
 * @param {View} view
 * @param {{version: number, client_seed?: string}[]} events
 * @param {{commitment?: string, seeds?: Record<number, string>}} seen What the witness noted.
 */
export function findFault(game, view, events, seen) {
  const { algorithm, commitment } = view.fairness ?? {};
  const serverSeed = utf8(view.fairness?.server_seed ?? "");
  if (algorithm !== "hmac-sha256-v1" || serverSeed.length > 64) return t("proof.fault.unknownMethod");
  if (hex(sha256(serverSeed)) !== (seen.commitment ?? commitment)) return t("proof.fault.wrongSeed");
  const used = new Map(events.map((event) => [event.version, event.client_seed]));
  const unused = Object.entries(seen.seeds ?? {}).find(
    ([version, sent]) => used.get(Number(version)) !== sent,
  );
  return (
    game.proof.findFault(view, events, seen, drawerFrom(serverSeed)) ??
    (unused && t("proof.fault.seedNotUsed", { move: Number(unused[0]) }))
  );
}

/**
 * @param {Uint8Array} serverSeed
 * @returns {Drawer} It gives a function that makes the next draw below a bound.
 */
function drawerFrom(serverSeed) {
  return (clientSeed, nonce) => {
    /** @type {DataView} */
    let block;
    let drawn = 0;
    return (bound) => {
      if (drawn % 8 === 0)
        block = new DataView(hmac(serverSeed, utf8(`${clientSeed}:${nonce}:${drawn / 8}`)).buffer);
      return Math.floor((block.getUint32(4 * (drawn++ % 8)) * bound) / 2 ** 32);
    };
  };
}

/**
 * @template T
 * @param {T[]} items
 * @param {(bound: number) => number} draw
 */
export function shuffled(items, draw) {
  const pool = [...items];
  return items.flatMap(() => pool.splice(draw(pool.length), 1));
}
