// @ts-check
// The fairness check of a finished game or room: yes or no first, and the reasons a press away.

/** @import { GameView, View } from "../client/views.js" */
/** @import { Game } from "../games/game.js" */
/** @import { Player } from "../session/player.js" */

import { getSlowly, url } from "../client/api.js";
import { recall } from "../client/memory.js";
import { isRoom, pathOf } from "../client/views.js";
import { t } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { loaded, loadedOnRequest } from "../ui/remote.js";
import { findFault } from "./draws.js";

/** @typedef {{events: any[], seats: {transcript: {game: GameView, events: any[]} | null}[]}} Transcript */

const MOST_SEATS_UNASKED = 100; // Every phone would fetch a transcript that grows with the room.
const MOST_ANSWERS_UNASKED = 5_000; // It grows with the prompts too, and autopilot can make very many.

/**
 * For one player's finished game.
 * @param {Player<any>} player
 */
export function fairnessPanel({ session, view, path }) {
  const download = { href: url(`${path}/transcript`), download: t("gamePage.transcriptFile") };
  const transcript = h("a.button.plain", download, t("gamePage.transcript"));
  const heading = h("h2", {}, t("proof.title"));
  return h("section.fairness.panel", {}, heading, verdict(session.game, view), transcript);
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {string} [token] A private room's transcript needs the host's or a seat's.
 */
export function verdict(game, view, token) {
  if (view.draws === "entered")
    return h("div.proof", {}, answer(t("proof.unproved")), h("p", {}, t("proof.entered")));
  const read = () => getSlowly(`${pathOf(view)}/transcript`, token);
  const draw = (/** @type {Transcript} */ { events, seats }) =>
    isRoom(view) && view.mode === "apart" ? ofOwnGames(game, seats) : ofOneBoard(game, view, events);
  return isLarge(game, view) ? loadedOnRequest(t("proof.check"), read, draw) : loaded(read, draw);
}

/**
 * @param {Game} game
 * @param {View} view
 */
function isLarge({ proof }, view) {
  if (!isRoom(view)) return false;
  return (
    view.seats > MOST_SEATS_UNASKED || view.seats * (proof.promptsIn?.(view) ?? 0) > MOST_ANSWERS_UNASKED
  );
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {Transcript["events"]} events
 */
function ofOneBoard(game, view, events) {
  const seen = recall(view.id);
  const fault = findFault(game, view, events, seen);
  if (fault) return failed(t("proof.gameFails"), fault);
  const caveats = game.proof.clockCaveats(events.filter(({ by }) => by === "clock"));
  if (caveats.length) caveats.push(t("proof.clock.onItsWord"));
  if (view.fairness?.seeded) caveats.unshift(t("proof.seeded"));
  if (!seen.commitment) return passed(t("proof.agreesWithSeeds"), [t("proof.missedStart"), ...caveats]);
  return passed(t("proof.followsCommitment", { commitment: seen.commitment.slice(0, 12) }), caveats);
}

/**
 * @param {Game} game
 * @param {Transcript["seats"]} seats
 */
function ofOwnGames(game, seats) {
  const finished = seats.flatMap(({ transcript }) => (transcript?.game.result ? [transcript] : []));
  if (!finished.length) return h("p.proof", {}, t("proof.noGameFinished"));
  for (const { game: view, events } of finished) {
    const fault = findFault(game, view, events, recall(view.id));
    if (fault) return failed(t("proof.playersGameFails", { name: view.player ?? "" }), fault);
  }
  const missed = finished.filter((each) => !recall(each.game.id).commitment).length;
  const caveats = [];
  if (missed) caveats.push(t("proof.missedStarts", { count: missed }));
  if (finished.some((each) => each.game.fairness.seeded)) caveats.push(t("proof.seeded"));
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
