// @ts-check
// Finds out whether a move that got no response was made, by reading the game or the room. It sends no move.

/** @import { DealGame, DealRoom, DiceGame, DiceRoom } from "api" */
/** @import { Move, Room, SeatView, View } from "./types.js" */

import { get } from "./api.js";
import { asProblem } from "./problems.js";

/**
 * Gives undefined where nothing that can be read tells.
 * @param {Move} move
 * @returns {Promise<boolean | undefined>}
 */
export async function wasMade(move) {
  const { subject, action, body, token } = move;
  try {
    // The token that a join chose works only if the join was made.
    if (action === "seats") return Boolean(await get(`${subject}/seat`, body.token));
    if (action === "games") return Boolean((await get(`${subject}/seat`, token)).game);
    if (move.promptName) return showsAnswer(await get(`${subject}/seat`, token), await get(subject), move);
    return shows(await get(subject), move);
  } catch (error) {
    if (asProblem(error).retryable) throw error;
    return action === "seats" ? false : undefined;
  }
}

/**
 * Whether a view that is at hand already shows a move whose response is still to come.
 * @param {View | undefined} view
 * @param {Move} move
 */
export function isShownIn(view, move) {
  const isAboutSeat = move.promptName || ["seats", "games"].includes(move.action);
  return Boolean(view && move.unconfirmed && !isAboutSeat && shows(view, move));
}

/**
 * @param {View} view
 * @param {Move} move
 */
function shows(view, move) {
  if (view.version === move.seen.version) return false;
  return "rolls" in view ? showsAtTheDice(view, move) : showsOnTheBoard(view, move);
}

/**
 * @param {SeatView} seat
 * @param {Room} room
 * @param {Move} move
 */
function showsAnswer({ answer, outcome, last_roll: roll }, room, { body }) {
  if (room.prompt?.number === body.prompt) {
    if (!answer) return false;
    return body.bets
      ? sameBets(/** @type {Bet[]} */ (answer.bets), body.bets)
      : answer.deal === body.deal && answer.swap === body.swap;
  }
  if (body.bets) return sameBets(roll && roll.roll === body.prompt ? roll.bets : [], body.bets);
  // Once a prompt is settled, a seat that refused the offer looks just like one that was silent.
  return body.deal ? outcome === "deal" : undefined;
}

/**
 * @param {DiceGame | DiceRoom} view
 * @param {Move} move
 */
function showsAtTheDice(view, { action, body, seen }) {
  if (action === "quit") return "result" in view && view.result?.outcome === "quit";
  // Each roll is one prompt of a room, and one version of a game.
  if (action === "no-more-bets") return view.phase === "roll" || view.rolls >= body.prompt;
  return action === "settle" ? view.rolls >= body.prompt : view.rolls > Number(seen.version);
}

/**
 * @param {DealGame | DealRoom} view
 * @param {Move} move
 */
function showsOnTheBoard(view, { action, body, seen }) {
  if (action === "pick") return view.held_case === body.case;
  if (action === "open" || action === "undo") {
    const { state, amount } = view.cases[body.case - 1];
    if (action === "undo") return state !== "opened";
    return state === "opened" && amount === (body.amount ?? amount);
  }
  if (action === "reveal")
    return view.cases.some(({ state, amount }) => state === "held" && amount === body.amount);
  if (action === "finish") return view.phase === "reveal" || view.phase === "finished";
  if (seen.round === undefined) return undefined;
  const offer = view.offers.find(({ round }) => round === seen.round);
  if (action === "offer") {
    const made =
      offer ?? ("later_offers" in view && view.later_offers.find(({ round }) => round === seen.round));
    return made ? made.amount === (body.amount ?? made.amount) : false;
  }
  if (action === "decision") return offer?.accepted === body.deal;
  if (action === "swap" && view.phase === "reveal") return (view.held_case !== seen.held) === body.swap;
  if (action === "swap") return "result" in view && view.result?.swapped === body.swap;
  return view.round !== seen.round || view.phase !== seen.phase;
}

/** @typedef {{kind: string, number?: number | null, amount: number}} Bet */

/**
 * @param {Bet[]} some
 * @param {Bet[]} others
 */
export function sameBets(some, others) {
  /** @param {Bet[]} bets */
  const written = (bets) =>
    bets
      .map(({ kind, number, amount }) => `${number ?? kind}:${amount}`)
      .sort()
      .join();
  return written(some) === written(others);
}
