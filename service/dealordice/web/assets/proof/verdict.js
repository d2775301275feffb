// @ts-check
// The fairness check of a finished game or room: yes or no first, and the reasons a press away.

/** @import { DealRoomTranscript, DiceRoomTranscript } from "api" */
/** @import { View } from "../live/types.js" */

import { t } from "../i18n/translate.js";
import { getSlowly } from "../live/api.js";
import { pathOf } from "../live/feed.js";
import { recall } from "../live/memory.js";
import { h } from "../ui/dom.js";
import { loaded, loadedOnRequest } from "../ui/remote.js";
import { clockCaveats } from "./clock-moves.js";
import { findFault } from "./draws.js";

/** @typedef {DealRoomTranscript | DiceRoomTranscript} Transcript */

const MOST_SEATS_UNASKED = 100; // Every phone would fetch a transcript that grows with the room.
const MOST_ANSWERS_UNASKED = 5_000; // It grows with the rolls too, and autopilot can make very many.

/** @param {View} view */
export function verdict(view) {
  if (view.draws === "entered")
    return h("div.proof", {}, answer(t("proof.unproved")), h("p", {}, t("proof.entered")));
  const read = () => getSlowly(`${pathOf(view)}/transcript`);
  const draw = (/** @type {Transcript} */ { events, seats }) =>
    "mode" in view && view.mode === "apart" ? ofOwnGames(seats) : ofOneBoard(view, events);
  return isLarge(view) ? loadedOnRequest(t("proof.check"), read, draw) : loaded(read, draw);
}

/** @param {View} view */
function isLarge(view) {
  if (!("seats" in view)) return false;
  return (
    view.seats > MOST_SEATS_UNASKED || ("rolls" in view && view.seats * view.rolls > MOST_ANSWERS_UNASKED)
  );
}

/**
 * @param {View} view
 * @param {Transcript["events"]} events
 */
function ofOneBoard(view, events) {
  const seen = recall(view.id);
  const fault = findFault(view, events, seen);
  if (fault) return failed(t("proof.gameFails"), fault);
  const caveats = [...(view.fairness?.seeded ? [t("proof.seeded")] : []), ...clockCaveats(events)];
  if (!seen.commitment) return passed(t("proof.agreesWithSeeds"), [t("proof.missedStart"), ...caveats]);
  return passed(t("proof.followsCommitment", { commitment: seen.commitment.slice(0, 12) }), caveats);
}

/** @param {Transcript["seats"]} seats */
function ofOwnGames(seats) {
  const finished = seats.flatMap(({ transcript }) => (transcript?.game.result ? [transcript] : []));
  if (!finished.length) return h("p.proof", {}, t("proof.noGameFinished"));
  for (const { game, events } of finished) {
    const fault = findFault(game, events, recall(game.id));
    if (fault) return failed(t("proof.playersGameFails", { name: game.player ?? "" }), fault);
  }
  const missed = finished.filter(({ game }) => !recall(game.id).commitment).length;
  const caveats = [];
  if (missed) caveats.push(t("proof.missedStarts", { count: missed }));
  if (finished.some(({ game }) => game.fairness.seeded)) caveats.push(t("proof.seeded"));
  return passed(t("proof.gamesFollowSeeds", { count: finished.length }), caveats);
}

/**
 * @param {string} finding
 * @param {string[]} caveats What the check leaves unproved.
 */
function passed(finding, caveats) {
  const reasons = [t("proof.method"), finding, ...caveats].map((sentence) => h("p", {}, sentence));
  return h(
    "div.proof",
    { "data-passed": "yes" },
    answer(caveats.length ? t("proof.yesWithCaveats") : t("proof.yes")),
    h("details", {}, h("summary", {}, t("proof.how")), reasons),
  );
}

/**
 * @param {string} finding
 * @param {string} fault
 */
function failed(finding, fault) {
  const marks = { "data-passed": "no", role: "alert" };
  return h("div.proof", marks, answer(t("proof.no")), h("p", {}, finding, " ", fault));
}

/** @param {string} sentence */
function answer(sentence) {
  return h("p.answer", {}, sentence);
}
