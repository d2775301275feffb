// @ts-check
// An open prompt on the big screen: how many have answered, the clock, and the host's buttons to settle it.

/** @import { Player } from "../live/player.js" */
/** @import { Room } from "../live/types.js" */
/** @import { Hosting } from "./hosting.js" */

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
  const label = player.view.kind === DICE ? t("roomPrompt.rollDice") : t("roomPrompt.revealAnswers");
  const count = h("span", { role: "status" });
  const bar = h("progress", { "aria-hidden": "true" });
  const tally = h("div.tally", {}, h("p", {}, count, clock(player.session)), bar);
  const countdown = moveButton("", toggleCountdown);
  const reveal = moveButton(label, settle, "gold.big");
  const finish = moveButton(t("hosting.finishNow"), () => hosting?.close());
  const buttons = h("div.row", {}, reveal, countdown, finish);
  const isCounting = () => Boolean(player.view.prompt?.closes_at);
  const countdownLabel = () =>
    isCounting() ? t("countdown.stop") : t("countdown.start", { seconds: countdownSeconds() });

  /** With no answer in, the press is more likely a slow second click than meant. */
  function settle() {
    const seen = player.view;
    const send = () => player.move("settle", {}, label, { seen });
    if (seen.prompt?.answered || !seen.prompt?.expected) send();
    else
      confirm(t("roomPrompt.noAnswers"), t("roomPrompt.noAnswersConsequence"), {
        [t("roomPrompt.goOnAnyway")]: send,
      });
  }

  function toggleCountdown() {
    hosting?.countdown(isCounting() ? null : countdownSeconds(), countdownLabel());
  }

  function update() {
    const { prompt, seats } = player.view;
    if (!prompt) return;
    const { answered, expected } = prompt;
    const allOut = seats > 0 && !expected;
    setText(
      count,
      allOut ? t("roomPrompt.nobodyStillIn") : t("roomPrompt.answered", { count: answered, expected }),
    );
    relabel(reveal, allOut ? t("roomPrompt.playOn") : label);
    countdown.hidden = allOut && !isCounting();
    finish.hidden = !allOut;
    Object.assign(bar, { max: expected || 1, value: answered });
    relabel(countdown, countdownLabel());
  }

  return { element: h("div.prompt", {}, tally, hosting && buttons), update };
}
