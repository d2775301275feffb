// @ts-check
// An open prompt on the big screen: how many have answered, the clock, and the host's buttons to settle it.

/** @import { Player } from "../live/player.js" */
/** @import { Room } from "../live/types.js" */
/** @import { Hosting } from "./hosting.js" */

import { enterDice } from "../chuck-a-luck/real-dice.js";
import { t } from "../i18n/translate.js";
import { DICE } from "../live/api.js";
import { relabel } from "../live/guard.js";
import { recall } from "../live/memory.js";
import { confirm } from "../ui/dialogs.js";
import { h, moveButton, setText } from "../ui/dom.js";
import { clock } from "./clock.js";

/** @returns {number} */
export const countdownSeconds = () => recall("settings").countdown ?? 20;

/**
 * @param {Player<Room>} player
 * @param {Hosting} [hosting] Only the host has buttons.
 */
export function promptControls(player, hosting) {
  const hasRealDice = player.view.kind === DICE && player.view.draws === "entered";
  const count = h("span", { role: "status" });
  const bar = h("progress", { "aria-hidden": "true" });
  const tally = h("div.tally", {}, h("p", {}, count, clock(player.session)), bar);
  const countdown = moveButton("", toggleCountdown);
  const reveal = moveButton(label(), settle, "gold.big");
  const finish = moveButton(t("hosting.finishNow"), () => hosting?.close());
  const buttons = h("div.row", {}, reveal, countdown, finish);
  const isCounting = () => Boolean(player.view.prompt?.closes_at);
  const countdownLabel = () =>
    isCounting() ? t("countdown.stop") : t("countdown.start", { seconds: countdownSeconds() });

  function label() {
    const { kind, phase } = player.view;
    if (hasRealDice) return phase === "roll" ? t("realDice.enter") : t("moveNames.no-more-bets");
    return kind === DICE ? t("roomPrompt.rollDice") : t("roomPrompt.revealAnswers");
  }

  /** With no answer in, the press is more likely a slow second click than meant. */
  function settle() {
    const seen = player.view;
    const pressed = label();
    const send = () => player.move(hasRealDice ? "no-more-bets" : "settle", {}, pressed, { seen });
    if (seen.phase === "roll") enterDice((dice, rolled) => player.move("settle", { dice }, rolled, { seen }));
    else if (seen.prompt?.answered || !seen.prompt?.expected) send();
    else
      confirm(t("roomPrompt.noAnswers"), t("roomPrompt.noAnswersConsequence"), {
        [t("roomPrompt.goOnAnyway")]: send,
      });
  }

  function toggleCountdown() {
    hosting?.countdown(isCounting() ? null : countdownSeconds(), countdownLabel());
  }

  function update() {
    const { prompt, seats, phase } = player.view;
    if (!prompt) return;
    const { answered, expected } = prompt;
    const isRolling = phase === "roll";
    const allOut = seats > 0 && !expected;
    const answers = allOut
      ? t("roomPrompt.nobodyStillIn")
      : t("roomPrompt.answered", { count: answered, expected });
    setText(count, isRolling ? t("realDice.bettingClosed") : answers);
    relabel(reveal, allOut && !hasRealDice ? t("roomPrompt.playOn") : label());
    countdown.hidden = isRolling || (allOut && !isCounting());
    finish.hidden = !allOut;
    Object.assign(bar, { max: expected || 1, value: answered });
    relabel(countdown, countdownLabel());
  }

  return { element: h("div.prompt", {}, tally, hosting && buttons), update };
}
