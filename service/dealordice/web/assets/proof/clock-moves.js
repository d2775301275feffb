// @ts-check
// The moves that the server made for a room's host. It knows what the seeds give, so it must have had no choice.

/** @import { DealRoomTranscript, DiceRoomTranscript } from "api" */

import { counted } from "../ui/frame.js";

/** @typedef {DealRoomTranscript["events"][number] | DiceRoomTranscript["events"][number]} RoomEvent */
/** @typedef {(clientSeed: string, nonce: number) => (bound: number) => number} Drawer */

const ORDER_NONCE = 1;

/**
 * The first pick or opening by the clock that is not the next in the seeds' order, in words.
 * @param {RoomEvent[]} events
 * @param {{number: number}[]} cases
 * @param {Drawer} drawer
 */
export function wrongClockCase(events, cases, drawer) {
  /** @type {number[]} */
  let closed = [];
  for (const event of events) {
    if (event.type !== "pick" && event.type !== "open") continue;
    if (event.type === "pick") {
      const draw = drawer(event.client_seed, ORDER_NONCE);
      const pool = cases.map(({ number }) => number);
      closed = cases.flatMap(() => pool.splice(draw(pool.length), 1));
    }
    const chosen = event.type === "pick" ? [event.case] : event.cases.map(({ number }) => number);
    if (event.by === "clock" && String(chosen) !== String(closed[0]))
      return `The server chose case ${chosen.join(" and ")}, where the seeds give case ${closed[0]}.`;
    closed = closed.filter((number) => !chosen.includes(number));
  }
  return undefined;
}

/**
 * The first roll by the clock that did not keep the client seed, in words. With its own, it could choose the dice.
 * @param {RoomEvent[]} events
 */
export function wrongClockRoll(events) {
  let standingSeed = "";
  for (const event of events) {
    if (!("dice" in event)) continue;
    if (event.by === "clock" && event.client_seed !== standingSeed)
      return `The server made roll ${event.roll} with a seed that the host did not send.`;
    standingSeed = event.client_seed;
  }
  return undefined;
}

/**
 * What a check that passed leaves unproved, in sentences. There are none if the clock made no draw.
 * @param {RoomEvent[]} events
 */
export function clockCaveats(events) {
  const moves = events.filter(({ by }) => by === "clock");
  const rolls = moves.filter((event) => "dice" in event).length;
  const pick = moves.find((event) => event.type === "pick");
  const couldSuit = "could foresee the draws, and could have chosen its own seed to suit them.";
  const caveats = [];
  if (rolls)
    caveats.push(
      `The server made ${counted(rolls, "roll")} with no fresh seed from the host, so it ${couldSuit}`,
    );
  if (pick || moves.some(({ type }) => type === "open"))
    caveats.push("The cases that the server chose came in the order that the seeds give.");
  if (pick?.client_seed)
    caveats.push(`Unless the pick's seed was a fresh one from the host, the server ${couldSuit}`);
  else if (pick) caveats.push(`The host gave no seed, so the server ${couldSuit}`);
  return caveats.length ? [...caveats, "Which moves were the server's is taken on its word."] : [];
}
