// @ts-check
// The running order: the beats that tell a change from one view to the next. Screens and phones share it, so they keep in step.

/** @import { Case, DealGame, DealRoom, DiceGame, DiceRoom } from "api" */
/** @import { View } from "../live/types.js" */

import { dealTaken } from "../deal-or-no-deal/deal-taken.js";
import { openedCases } from "../live/openings.js";

/** @typedef {DealGame | DealRoom} Board */
/** @typedef {"great" | "good" | "bad" | "awful"} Mood */

/**
 * @typedef {object} Beat
 * @property {string} name
 * @property {number} seconds Infinity if it waits for a press.
 * @property {string} [sound]
 * @property {(newest: any) => View} [veil] Gives what may be shown meanwhile, if the newest view would tell too much.
 * @property {boolean} [opensAct] A press that skips stops here.
 * @property {Case} [case]
 * @property {Mood} [mood]
 */

const BIG_CHANGE = 0.15; // in the mean of the prizes in play
const UNATTENDED_SECONDS = 5;

/** The beats of the podium, from third place to first. */
export const PODIUM_BEATS = ["third", "second", "first"];

/**
 * Gives none for a change that is not worth staging, and null for a backlog or an undo, which end the staging.
 * @param {View} before
 * @param {View} after
 * @param {boolean} attended Whether someone here would press to open the last case.
 * @returns {Beat[] | null}
 */
export function beatsBetween(before, after, attended) {
  const ends = before.phase !== "finished" && after.phase === "finished";
  const waits = attended && !("autopilot" in before && before.autopilot);
  const play =
    "cases" in after
      ? boardBeats(/** @type {Board} */ (before), after, ends, waits)
      : diceBeats(/** @type {DiceGame | DiceRoom} */ (before), after);
  return play && ends && "seats" in after ? [...play, ...podiumBeats()] : play;
}

/**
 * @param {Board} before
 * @param {Board} after
 * @param {boolean} ends
 * @param {boolean} waits
 * @returns {Beat[] | null}
 */
function boardBeats(before, after, ends, waits) {
  const opened = openedCases(after).filter(({ number }) => before.cases[number - 1].state !== "opened");
  const isUndone = openedCases(after).length < openedCases(before).length;
  if (isUndone || opened.length > 1 || after.round > before.round + 1) return null;
  if (opened.length) return ends ? null : openingBeats(before, after, opened[0]);
  const beats = bankerBeats(before, after);
  if (after.held_case && !before.held_case) beats.unshift({ name: "pick", seconds: 1.2, sound: "pick" });
  const held = after.cases.find(({ state }) => state === "held");
  if (!ends || !held || held.amount === null) return beats;

  const mood = endingMood(after, held);
  const last = { name: "last-case", seconds: 3.5, sound: mood, case: held, mood };
  if (before.phase === "reveal") return [last]; // A real box, which the hall has just seen opened.
  const veil = (/** @type {Board} */ newest) => beforeTheLastCase(newest, before);
  return [
    ...beats.map((beat) => ({ ...beat, veil })),
    { name: "suspense", seconds: waits ? Infinity : UNATTENDED_SECONDS, opensAct: true, veil },
    { name: "drum-roll", seconds: 1.6, sound: "drumRoll", veil },
    last,
  ];
}

/**
 * @param {Board} before
 * @param {Board} after
 * @param {Case} opened
 * @returns {Beat[]}
 */
function openingBeats(before, after, opened) {
  const change = meanInPlay(after) / meanInPlay(before) - 1 || 0;
  const mood = moodOf(after, change >= 0, Math.abs(change) > BIG_CHANGE);
  return [
    { name: "approach", seconds: 0.7, sound: "case", case: opened, veil: () => before },
    { name: "opened", seconds: 1.3, sound: mood, case: opened, mood },
    ...(after.phase === "offer" ? [{ name: "ring", seconds: 2, sound: "ring" }] : []),
  ];
}

/**
 * @param {Board} before
 * @param {Board} after
 * @returns {Beat[]}
 */
function bankerBeats(before, after) {
  /** @param {(board: Board) => unknown} part */
  const isNew = (part) => Boolean(part(after)) && part(after) !== part(before);
  const beats = [];
  if (isNew(offersAnswered))
    beats.push({ name: "answers", seconds: "seats" in after ? 3 : 1, sound: "answers" });
  if (isNew((board) => "later_offers" in board && board.later_offers.length))
    beats.push({ name: "later-offer", seconds: 3, sound: "offer" });
  if (isNew(({ offer }) => offer !== null && String(offer)))
    beats.push({ name: "offer", seconds: 1, sound: "offer" });
  return beats;
}

/**
 * @param {DiceGame | DiceRoom} before
 * @param {DiceGame | DiceRoom} after
 * @returns {Beat[] | null}
 */
function diceBeats(before, after) {
  if (after.rolls === before.rolls) return [];
  if (after.rolls > before.rolls + 1) return null;
  const net = after.last_roll && "net" in after.last_roll ? after.last_roll.net : 0; // A room has winners and losers.
  return [
    { name: "rolling", seconds: 1.3, sound: "dice", veil: () => before },
    { name: "rolled", seconds: 2.5, sound: !net ? "step" : net > 0 ? "good" : "bad" },
  ];
}

/** @returns {Beat[]} */
function podiumBeats() {
  const [third, second, first] = PODIUM_BEATS;
  return [
    { name: third, seconds: 1.8, sound: "step", opensAct: true },
    { name: second, seconds: 1.8, sound: "drumRoll" },
    { name: first, seconds: 3, sound: "podium" },
  ];
}

/**
 * A finished board as it was just before its held case opened.
 * @param {Board} finished
 * @param {Board} before
 * @returns {Board}
 */
function beforeTheLastCase(finished, before) {
  const cases = finished.cases.map((each) =>
    each.state === "opened" ? each : { ...each, amount: null, label: null },
  );
  const untold = "leaders" in before ? { leaders: before.leaders } : { result: null };
  return { ...finished, ...untold, cases, prizes: before.prizes, phase: "reveal" };
}

/**
 * The case that most of the players end with is measured against the deal, or else against the mean.
 * @param {Board} board
 * @param {Case} held
 */
function endingMood(board, held) {
  const mark = dealTaken(board)?.amount ?? meanInPlay(board);
  const mostSwapped = "swaps" in board && (board.swaps ?? 0) > (board.keeps ?? 0);
  const taken = mostSwapped ? board.cases.find(({ state }) => state === "closed") : held;
  return moodOf(board, (taken?.amount ?? 0) >= mark, true);
}

/**
 * After a deal, what would have been good news is bad.
 * @param {Board} board
 * @param {boolean} isRicher
 * @param {boolean} isBig
 * @returns {Mood}
 */
function moodOf(board, isRicher, isBig) {
  if (isRicher !== Boolean(dealTaken(board))) return isBig ? "great" : "good";
  return isBig ? "awful" : "bad";
}

/** @param {Board} board */
function offersAnswered(board) {
  if (!("seats" in board)) return board.offers.filter(({ accepted }) => accepted !== null).length;
  // Once everyone has dealt, a room's offers are settled with nobody asked.
  return board.offers.filter(({ deals, no_deals, silent }) => deals || no_deals || silent).length;
}

/** @param {Board} board */
function meanInPlay({ prizes }) {
  const amounts = prizes.filter(({ in_play }) => in_play).map(({ amount }) => amount);
  return amounts.reduce((sum, amount) => sum + amount, 0) / amounts.length;
}
