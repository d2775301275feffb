// @ts-check
// The dialogs of a board whose draws are entered: what a case had, taking that back, and the held case.

/** @import { BoardPrize, DealGame, DealRoom, DealRoomTranscript } from "api" */
/** @import { Player } from "../../../session/player.js" */

import { t } from "../../../i18n/translate.js";
import { getSlowly } from "../../../client/api.js";
import { isRoom } from "../../../client/views.js";
import { pauseWithin } from "../../../ui/guard.js";
import { openedCases } from "../openings.js";
import { confirm, openQuestion } from "../../../ui/dialogs.js";
import { h, moveButton } from "../../../ui/dom.js";
import { amount } from "../../../ui/money.js";
import { loaded } from "../../../ui/remote.js";
import { prizeName } from "../messages.js";

/** @typedef {DealGame | DealRoom} Board */
/** @typedef {Pick<BoardPrize, "amount" | "label">} Prize */

/**
 * @param {Player<Board>} player
 * @param {number} number
 */
export function enterCase(player, number) {
  const seen = player.view;
  choosePrize(player, number, (prize) => {
    const label = t("realBoxes.caseHadMove", { number, prize: prizeName(seen, prize) });
    player.move("open", { case: number, ...prize }, label, { seen });
  });
}

/** @param {Player<Board>} player */
export function revealButton(player) {
  const seen = player.view;
  const number = seen.held_case ?? 0;

  /** @param {Prize} prize */
  function askIfSure(prize) {
    const values = { number, prize: prizeName(seen, prize) };
    confirm(t("realBoxes.revealQuestion", values), t("realBoxes.revealIsFinal"), {
      [t("realBoxes.revealConfirm")]: () =>
        player.move("reveal", prize, t("realBoxes.caseHadMove", values), { seen }),
    });
  }

  return moveButton(t("cases.open", { number }), () => choosePrize(player, number, askIfSure), "gold.big");
}

/**
 * A view doesn't say which case was opened last, so the events are read.
 * @param {Player<Board>} player
 */
export function askToUndo(player) {
  const seen = player.view;
  const withdrawn = isRoom(seen) ? t("realBoxes.undoVoidsAnswers") : t("realBoxes.undoWithdrawsOffer");

  /** @param {Pick<DealRoomTranscript, "events">} transcript */
  function draw({ events }) {
    const open = openedCases(seen).map(({ number }) => number);
    const [last] = events
      .flatMap((event) => (event.type === "open" && event.version <= seen.version ? event.cases : []))
      .filter(({ number }) => open.includes(number))
      .slice(-1);
    const { number } = last;
    const label = t("moveNames.undo", { number });
    const undo = () => (dialog.close(), player.move("undo", { case: number }, label, { seen }));
    pauseWithin(contents);
    return [
      h("p", {}, t("realBoxes.undoConsequence", { number, prize: prizeName(seen, last) })),
      seen.phase !== "open" && h("p", {}, withdrawn),
      h("div.row", {}, moveButton(label, undo, "red")),
    ];
  }

  const contents = loaded(() => getSlowly(`${player.path}/transcript`), draw);
  const dialog = openQuestion(t("realBoxes.undoQuestion"), contents);
}

/**
 * @param {Player<Board>} player
 * @param {number} number The case.
 * @param {(prize: Prize) => void} chosen
 */
function choosePrize(player, number, chosen) {
  const { currency } = player.view.rules;
  const buttons = prizesLeftFor(player, number).map((prize) => {
    const face = [prize.label && h("small", {}, prize.label), amount(prize.amount, currency)];
    return moveButton(face, () => (dialog.close(), chosen(prize)), prize.label ? "plain.labelled" : "plain");
  });
  const longest = Math.max(...buttons.map((button) => button.lastChild.textContent.length));
  const choices = h("div.prize-choices", { "--longest": longest }, buttons);
  const dialog = openQuestion(t("realBoxes.whatWasInside", { number }), choices);
}

/**
 * Each different prize in play, but for those just given to other cases by moves that are still on their way.
 * @param {Player<Board>} player
 * @param {number} number
 * @returns {Prize[]}
 */
function prizesLeftFor({ view, waiting }, number) {
  const keyOf = (/** @type {Partial<Prize>} */ { amount, label }) => JSON.stringify({ amount, label });
  const left = view.prizes.filter(({ in_play }) => in_play).map(keyOf);
  for (const { action, body } of waiting) {
    if (action !== "open" || body.case === number || view.cases[body.case - 1].state !== "closed") continue;
    if (left.includes(keyOf(body))) left.splice(left.indexOf(keyOf(body)), 1);
  }
  return [...new Set(left)].map((key) => JSON.parse(key));
}
