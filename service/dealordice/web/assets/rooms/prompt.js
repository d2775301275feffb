// An open prompt on the big screen: how many have answered, the clock, and the host's buttons to settle it.

import { DICE, get } from "../live/api.js";
import { relabel } from "../live/guard.js";
import { recall } from "../live/memory.js";
import { confirm } from "../ui/dialogs.js";
import { h, moveButton, setText } from "../ui/dom.js";
import { clock, everyTick, secondsLeft } from "./clock.js";

// A page that wakes or reconnects any later leaves it to the host, since the players may have been cut off too.
const LATEST_SETTLE_SECONDS = 3;

export const countdownSeconds = () => recall("settings").countdown ?? 20;

const countdownLabel = ({ prompt }) => (prompt.closes_at ? "Stop the clock" : `Count down ${countdownSeconds()}\u00a0s`);

function isTimeToSettle(room) {
  const left = secondsLeft(room);
  return left !== null && left <= 0 && left >= -LATEST_SETTLE_SECONDS;
}

export function promptControls(player, hosting) {
  const { session } = player;
  const label = player.view.kind === DICE ? "Roll the dice" : "Reveal answers";
  const count = h("span", { role: "status" });
  const bar = h("progress", { "aria-hidden": "true" });
  const tally = h("div.tally", {}, h("p", {}, count, clock(session)), bar);
  const countdown = moveButton("", toggleCountdown);
  const reveal = moveButton(label, settle, "gold.big");
  const finish = moveButton("Finish now", () => hosting.close());
  const buttons = h("div.row", {}, reveal, countdown, finish);
  let settledFor;

  /** With no answer in, the press is more likely a slow second click than meant. */
  function settle() {
    const seen = player.view;
    const send = () => player.move("settle", {}, label, { seen });
    if (seen.prompt.answered || !seen.prompt.expected) send();
    else confirm("Nobody has answered yet", "If you go on, they all miss this one.", { "Go on anyway": send });
  }

  function toggleCountdown() {
    const seconds = player.view.prompt.closes_at ? null : countdownSeconds();
    player.move("countdown", { seconds }, countdownLabel(player.view), { keyless: true });
  }

  /** The room is read first: a hidden tab has no stream, and any tab may have missed that the clock was stopped. */
  async function settleOnTime() {
    const end = player.view.prompt?.closes_at;
    if (!isTimeToSettle(player.view) || settledFor === end || !session.ready) return;
    settledFor = end;
    const fresh = await get(player.path).catch(() => null);
    if (!fresh) return;
    player.feed.accept(fresh);
    if (!isTimeToSettle(player.view) || player.view.prompt.closes_at !== end || !session.ready) return;
    session.sendOnce(player.prepare("settle", {}, label), { quiet: true }); // Another of the host's screens may be first.
  }

  function update() {
    const { prompt, seats } = player.view;
    if (!prompt) return;
    const { answered, expected } = prompt;
    const allOut = seats > 0 && !expected;
    setText(count, allOut ? "Nobody is still in" : `${answered} of ${expected} ${answered === 1 ? "has" : "have"} answered`);
    relabel(reveal, allOut ? "Play on" : label);
    countdown.hidden = allOut;
    finish.hidden = !allOut;
    Object.assign(bar, { max: expected || 1, value: answered });
    relabel(countdown, countdownLabel(player.view));
  }

  if (hosting) everyTick(session, settleOnTime);
  return { element: h("div.prompt", {}, tally, hosting && buttons), update };
}
