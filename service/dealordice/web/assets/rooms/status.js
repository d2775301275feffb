// @ts-check
// A line on every screen and phone that says what the server will do by itself: run the room, or close it.

/** @import { Room } from "../client/views.js" */
/** @import { Game } from "../games/game.js" */

import { t } from "../i18n/translate.js";
import { pauseWithin } from "../ui/guard.js";
import { recall, rememberObserved } from "../client/memory.js";
import { h, moveButton, redraw, setText } from "../ui/dom.js";
import { deadlineInWords } from "./deadline.js";

/**
 * @param {Game} game
 * @param {{start(): void, stop(): void, stoppedHere(): boolean}} [autopilot] Only the host has its controls.
 */
export function roomStatus(game, autopilot) {
  const words = h("p", { role: "status" });
  const control = h("span.slot");
  const element = h("div.room-status", {}, words, control);

  /** @param {Room | null} room Null once it has been deleted. */
  function update(room) {
    const isOpen = room !== null && room.phase !== "finished";
    const isOn = isOpen && Boolean(room.autopilot);
    const isStalled = isOpen && hasStalled(game, room) && !autopilot?.stoppedHere();
    const stalled = autopilot ? t("autopilot.hasStopped") : t("autopilot.waitsForHost");
    const sentences = isOpen ? [isStalled && stalled, ...sentencesFor(room)].filter(Boolean) : [];
    element.hidden = !sentences.length;
    setText(words, sentences.join(" "));
    const draw = () =>
      autopilot && [
        isOn && moveButton(t("autopilot.stop"), autopilot.stop),
        isStalled && moveButton(t("autopilot.start"), autopilot.start),
      ];
    if (redraw(control, [isOn, isStalled], draw)) pauseWithin(control);
  }

  return { element, update };
}

/**
 * Whether this browser saw autopilot on, and play has not moved since it saw it off. A view tells neither.
 * @param {Game} game
 * @param {Room} room
 */
function hasStalled(game, room) {
  const position = JSON.stringify(game.positionOf(room));
  const seen = recall(room.id).autopilot;
  const now = room.autopilot ? "on" : seen === "on" ? position : seen;
  if (now !== seen) rememberObserved(room.id, { autopilot: now });
  return now === position;
}

/** @param {Room} room */
function sentencesFor({ autopilot, seats, ends_at }) {
  return [
    autopilot && (seats ? t("autopilot.isOn") : t("autopilot.waitsForPlayer")),
    ends_at && t("deadline.closesAt", { time: deadlineInWords(ends_at) }),
  ];
}
