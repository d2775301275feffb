// @ts-check
// A line on every screen and phone that says what the server will do by itself: run the room, or close it.

/** @import { Room } from "../client/views.js" */

import { t } from "../i18n/translate.js";
import { pauseWithin } from "../ui/guard.js";
import { h, moveButton, redraw, setText } from "../ui/dom.js";
import { deadlineInWords } from "./deadline.js";

/** @param {{start(): void, stop(): void}} [autopilot] Only the host has its controls. */
export function roomStatus(autopilot) {
  const words = h("p", { role: "status" });
  const control = h("span.slot");
  const element = h("div.room-status", {}, words, control);

  /** @param {Room | null} room Null once it has been deleted. */
  function update(room) {
    const isOpen = room !== null && room.phase !== "finished";
    const isOn = isOpen && Boolean(room.autopilot);
    const reason = isOpen && room.autopilot_stopped;
    const isStalled = Boolean(reason) && reason !== "host";
    const stalled = isStalled && [
      t(`autopilot.stopped.${reason}`),
      !autopilot && t("autopilot.waitsForHost"),
    ];
    const sentences = isOpen ? [stalled, sentencesFor(room)].flat().filter(Boolean) : [];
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

/** @param {Room} room */
function sentencesFor({ autopilot, seats, ends_at }) {
  return [
    autopilot && (seats ? t("autopilot.isOn") : t("autopilot.waitsForPlayer")),
    ends_at && t("deadline.closesAt", { time: deadlineInWords(ends_at) }),
  ];
}
