// @ts-check
// The countdown that every screen shows. It is only a display: the server keeps the time, and settles.

/** @import { Session } from "../live/session.js" */
/** @import { Room } from "../live/types.js" */

import { t } from "../i18n/translate.js";
import { serverTime } from "../live/api.js";
import { h, setText } from "../ui/dom.js";

const TICK_MS = 200;

/** @param {Session<Room>} session */
export function clock(session) {
  const element = h("span.clock", { role: "timer" });
  const timer = setInterval(() => {
    if (session.leaving.aborted) clearInterval(timer);
    else setText(element, timeLeft(session.feed.view));
  }, TICK_MS);
  return element;
}

/** @param {Room} room */
function timeLeft({ prompt }) {
  if (!prompt?.closes_at) return "";
  const seconds = (Date.parse(prompt.closes_at) - serverTime()) / 1_000;
  return seconds > 0 ? t("countdown.secondsLeft", { seconds: Math.ceil(seconds) }) : t("countdown.timeIsUp");
}
