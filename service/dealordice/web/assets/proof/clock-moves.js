// @ts-check
// The moves that the server made for a room's host. It knows what the seeds give, so it must have had no choice.

/** @import { DealRoomTranscript, DiceRoomTranscript } from "api" */

import { current } from "../i18n/language.js";
import { t } from "../i18n/translate.js";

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
      return t("proof.fault.clockCase", {
        chosen: new Intl.ListFormat(current.locale).format(chosen.map(String)),
        due: closed[0],
      });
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
      return t("proof.fault.clockRoll", { roll: event.roll });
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
  const caveats = [];
  if (rolls) caveats.push(t("proof.clock.rolls", { count: rolls }));
  if (pick || moves.some(({ type }) => type === "open")) caveats.push(t("proof.clock.cases"));
  if (pick) caveats.push(pick.client_seed ? t("proof.clock.pickWithSeed") : t("proof.clock.pickWithoutSeed"));
  return caveats.length ? [...caveats, t("proof.clock.onItsWord")] : [];
}
