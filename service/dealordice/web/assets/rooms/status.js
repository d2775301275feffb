// @ts-check
// A line on every screen and phone that says what the server will do by itself: run the room, or close it.

/** @import { Room } from "../live/types.js" */
/** @import { Hosting } from "./hosting.js" */

import { t } from "../i18n/translate.js";
import { pauseWithin } from "../live/guard.js";
import { h, moveButton, redraw, setText } from "../ui/dom.js";
import { deadlineInWords } from "./deadline.js";

/** @param {Hosting} [hosting] Only the host can stop autopilot. */
export function roomStatus(hosting) {
  const words = h("p", { role: "status" });
  const stop = h("span.slot");
  const element = h("div.room-status", {}, words, stop);

  /** @param {Room | null} room Null once it has been deleted. */
  function update(room) {
    const sentences = room && room.phase !== "finished" ? sentencesFor(room) : [];
    const isOn = Boolean(room?.autopilot);
    element.hidden = !sentences.length;
    setText(words, sentences.join(" "));
    const draw = () => isOn && hosting && moveButton(t("autopilot.stop"), () => hosting.stopAutopilot());
    if (redraw(stop, isOn, draw)) pauseWithin(stop);
  }

  return { element, update };
}

/** @param {Room} room */
function sentencesFor({ autopilot, seats, ends_at }) {
  return [
    autopilot && (seats ? t("autopilot.isOn") : t("autopilot.waitsForPlayer")),
    ends_at && t("deadline.closesAt", { time: deadlineInWords(ends_at) }),
  ].filter(Boolean);
}
