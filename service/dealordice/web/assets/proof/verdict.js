// The fairness check of a finished game or room, in words.

import { getSlowly } from "../live/api.js";
import { pathOf } from "../live/feed.js";
import { recall } from "../live/memory.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/frame.js";
import { loaded, loadedOnRequest } from "../ui/remote.js";
import { clockCaveats } from "./clock-moves.js";
import { findFault } from "./draws.js";

const MOST_SEATS_UNASKED = 100; // Every phone would fetch a transcript that grows with the room.
const MOST_ANSWERS_UNASKED = 5_000; // It grows with the rolls too, and autopilot can make very many.

export function verdict(view) {
  const read = () => getSlowly(`${pathOf(view)}/transcript`);
  const draw = ({ events, seats }) => (view.mode === "apart" ? ofOwnGames(seats) : ofOneBoard(view, events));
  const isLarge = view.seats > MOST_SEATS_UNASKED || view.seats * view.rolls > MOST_ANSWERS_UNASKED;
  return isLarge ? loadedOnRequest("Check the draws", read, draw) : loaded(read, draw);
}

function ofOneBoard(view, events) {
  const seen = recall(view.id);
  const fault = findFault(view, events, seen);
  if (fault) return failed(`This game fails the check. ${fault}`);
  const text = seen.commitment
    ? `Checked in this browser: every draw follows from the commitment made at the start (${seen.commitment.slice(0, 12)}…).`
    : "The draws agree with the seeds. This browser missed the start, so that shows consistency only.";
  const seeded = view.fairness.seeded ? ["The seed was chosen by the game's creator."] : [];
  return passed([text, ...seeded, ...clockCaveats(events)].join(" "));
}

function ofOwnGames(seats) {
  const finished = seats.map((seat) => seat.transcript).filter((transcript) => transcript?.game.result);
  if (!finished.length) return h("p.proof", {}, "No game was finished, so there are no draws to check.");
  for (const { game, events } of finished) {
    const fault = findFault(game, events, recall(game.id));
    if (fault) return failed(`The game of ${game.player} fails the check. ${fault}`);
  }
  const missed = finished.filter(({ game }) => !recall(game.id).commitment).length;
  const caveat = missed ? ` It missed the start of ${missed}, so there that shows consistency only.` : "";
  return passed(
    `Checked in this browser: the draws of ${counted(finished.length, "finished game")} follow from the seeds.${caveat}`,
  );
}

const passed = (text) => h("p.proof", { "data-passed": "yes" }, text);
const failed = (text) => h("p.proof", { "data-passed": "no", role: "alert" }, text);
