// The countdown that every screen shows. The server only announces its end; it is the host's page that settles.

import { serverTime } from "../live/api.js";
import { h, setText } from "../ui/dom.js";

const TICK_MS = 200;

/** Null with no countdown, and below zero once it is over. */
export function secondsLeft({ prompt }) {
  return prompt?.closes_at ? (Date.parse(prompt.closes_at) - serverTime()) / 1_000 : null;
}

export function everyTick(session, act) {
  const timer = setInterval(() => (session.leaving.aborted ? clearInterval(timer) : act()), TICK_MS);
}

export function clock(session) {
  const element = h("span.clock", { role: "timer" });
  everyTick(session, () => {
    const left = secondsLeft(session.feed.view);
    setText(element, left === null ? "" : left > 0 ? `${Math.ceil(left)} s` : "Time is up");
  });
  return element;
}
