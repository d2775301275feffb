// @ts-check
// The dialogs of a board whose draws are entered: what a case had, taking that back or correcting it, and the held case.

/** @import { BoardPrize, DealGame, DealRoom, DealRoomTranscript } from "api" */
/** @import { Player } from "../../../session/player.js" */

import { t } from "../../../i18n/translate.js";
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
  choosePrize(seen, number, prizesLeftFor(player, number), (prize) => {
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

  const label = t("cases.open", { number });
  const open = () =>
    seen.draws === "entered"
      ? choosePrize(seen, number, prizesLeftFor(player, number), askIfSure)
      : player.move("reveal", {}, label);
  return moveButton(label, open, "gold.big.last-case");
}

/**
 * For a slip that is too old to undo. Offers and decisions stand.
 * @param {Player<Board>} player
 */
export function askToCorrect(player) {
  const seen = player.view;
  /** @type {(fields: Record<string, unknown>, label: string) => void} */
  const send = (fields, label) => player.move("correct", fields, label, { seen });

  /** @param {number} number */
  function correctCase(number) {
    choosePrize(seen, number, distinct(seen.prizes.map(keyOf)), (prize) =>
      send({ case: number, ...prize }, t("realBoxes.caseHadMove", { number, prize: prizeName(seen, prize) })),
    );
  }

  /** @type {(face: unknown, act: () => void) => HTMLElement} */
  const choice = (face, act) => moveButton(face, () => (dialog.close(), act()));
  const opened = openedCases(seen).map(({ number, amount: inside, label }) => {
    const face = [
      h("small", {}, t("cases.name", { number })),
      prizeName(seen, { amount: inside ?? 0, label }),
    ];
    return choice(face, () => correctCase(number));
  });
  const closed = seen.cases
    .filter(({ state }) => state === "closed")
    .map(({ number }) => choice(number, () => send({ held_case: number }, t("cases.keep", { number }))));
  const dialog = openQuestion(t("realBoxes.correct"), [
    h("p.note", {}, t("realBoxes.correctionKeeps")),
    opened.length > 0 && [
      h("h3", {}, t("realBoxes.whichWasWrong")),
      h("div.prize-choices", { "--longest": 10 }, opened),
    ],
    h("h3", {}, t("realBoxes.whichIsHeld", { number: seen.held_case ?? 0 })),
    h("div.prize-choices", { "--longest": 2 }, closed),
  ]);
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

  const contents = loaded(() => player.feed.read("transcript"), draw);
  const dialog = openQuestion(t("realBoxes.undoQuestion"), contents);
}

/**
 * @param {Board} board
 * @param {number} number The case.
 * @param {Prize[]} prizes
 * @param {(prize: Prize) => void} chosen
 */
function choosePrize({ rules: { currency } }, number, prizes, chosen) {
  const buttons = prizes.map((prize) => {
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
  const left = view.prizes.filter(({ in_play }) => in_play).map(keyOf);
  for (const { action, body } of waiting) {
    if (action !== "open" || body.case === number || view.cases[body.case - 1].state !== "closed") continue;
    if (left.includes(keyOf(body))) left.splice(left.indexOf(keyOf(body)), 1);
  }
  return distinct(left);
}

/** @param {Partial<Prize>} prize */
function keyOf({ amount, label }) {
  return JSON.stringify({ amount, label });
}

/** @type {(keys: string[]) => Prize[]} */
const distinct = (keys) => [...new Set(keys)].map((key) => JSON.parse(key));
