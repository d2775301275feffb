// @ts-check
// A player's phone while the room plays one board: the prizes in play, and deal or no deal.

/** @import { DealRoom } from "api" */
/** @import { Seat } from "../../../rooms/seat.js" */

import { everyoneHasDealt } from "../deal-taken.js";
import { boardMessage, boardNews } from "../messages.js";
import { boardQuestion, offerSpotlights, roundCaption } from "../offer.js";
import { gapInWords } from "../playing-out.js";
import { prizeBoard } from "../prizes.js";
import { t } from "../../../i18n/translate.js";
import { clock } from "../../../rooms/clock.js";
import { lastSplit } from "../splits.js";
import { h, moveButton, redraw, setText } from "../../../ui/dom.js";
import { amount, money } from "../../../ui/money.js";
import { controlStrip, headline, spotlight, stage } from "../../../ui/stage.js";

/**
 * @typedef {object} Question
 * @property {string} action The route that takes the answer.
 * @property {string} field
 * @property {{label: string, value: boolean, style: string}[]} choices
 * @property {string} silence What no answer means.
 */

/** By the room's phase. @type {() => Record<string, Question | undefined>} */
const questions = () => ({
  decide: {
    action: "decision",
    field: "deal",
    choices: [
      { label: t("phoneDecisions.deal"), value: true, style: "green" },
      { label: t("phoneDecisions.noDeal"), value: false, style: "red" },
    ],
    silence: t("phoneDecisions.silenceIsNoDeal"),
  },
  swap: {
    action: "swap",
    field: "swap",
    choices: [
      { label: t("phoneDecisions.keep"), value: false, style: "gold" },
      { label: t("phoneDecisions.swap"), value: true, style: "gold" },
    ],
    silence: t("phoneDecisions.silenceKeeps"),
  },
});

/** @param {Seat<DealRoom>} seat */
export function decisionScene(seat) {
  const top = headline();
  const prizes = prizeBoard(seat.room);
  const offerSpotlight = offerSpotlights();
  const receipt = h("span", { role: "status" });
  const status = h("p.receipt", {}, receipt, clock(seat.session));
  const controls = controlStrip();
  /** @type {{value: boolean, element: HTMLElement}[]} */
  let buttons = [];
  let lastRoundOffered = 0;

  /**
   * @param {DealRoom} room
   * @param {Question} [asked]
   */
  function drawControls(room, asked) {
    if (asked) {
      buttons = asked.choices.map(({ label, value, style }) => {
        const send = () => seat.send(asked.action, { [asked.field]: value }, label);
        return { value, element: moveButton(label, send, `${style}.big.choice`) };
      });
      return [room.phase === "decide" && offerSpotlight(room), buttons.map(({ element }) => element), status];
    }
    if (seat.view?.outcome) return besideOwnDeal(room, seat.view.score ?? 0);
    return ["open", "reveal"].includes(room.phase) && lastSplit(room);
  }

  /** @param {Question} asked */
  function showAnswer({ field, choices, silence }) {
    const [given, waiting] = [seat.answer, seat.waitingAnswer].map((answer) =>
      choices.find(({ value }) => value === answer?.[field]),
    );
    for (const { value, element } of buttons) {
      element.setAttribute("aria-pressed", String(value === given?.value));
      element.dataset.waiting = String(value === waiting?.value);
    }
    if (waiting) setText(receipt, t("phoneDecisions.sending", { answer: waiting.label }));
    else setText(receipt, given ? t("phoneDecisions.sent", { answer: given.label }) : silence);
  }

  function update() {
    const { room, view } = seat;
    const asked = view?.outcome ? undefined : questions()[room.phase];
    const question = [boardQuestion(room), view?.outcome];
    const isReveal = room.phase === "reveal" || room.phase === "finished";
    const message =
      asked || isReveal || everyoneHasDealt(room)
        ? [boardMessage(room, "seat")]
        : [boardNews(room), awaited(room)];
    // An undo takes the offer off the table, and every answer to it.
    lastRoundOffered = Math.max(lastRoundOffered, room.offers.length);
    const withdrawn =
      lastRoundOffered > room.offers.length && !view?.outcome && t("realBoxes.offerWithdrawn");
    top.update(
      isReveal ? t("dealBoard.finalReveal") : roundCaption(room),
      [withdrawn, ...message].filter(Boolean).join(" "),
    );
    prizes.update(room);
    redraw(controls, question, () => drawControls(room, asked));
    if (asked) showAnswer(asked);
    return question;
  }

  return { element: stage("handset", top.element, prizes.element, controls), update };
}

/**
 * What a player who has nothing to answer is waiting for.
 * @param {DealRoom} room
 */
function awaited({ phase, left_to_open, offer, rules }) {
  if (phase === "pick") return t("phoneDecisions.watchBigScreen");
  if (phase === "open") return t("phoneDecisions.casesLeft", { count: left_to_open });
  if (offer !== null) return t("phoneDecisions.othersAreOffered", { offer: money(offer, rules.currency) });
  return phase === "offer" ? t("phoneDecisions.offerComing") : t("phoneDecisions.othersMaySwap");
}

/**
 * Whoever has dealt follows the board, with each later offer set against their own.
 * @param {DealRoom} room
 * @param {number} taken
 */
function besideOwnDeal({ offers, rules: { currency } }, taken) {
  const dealtIn = offers.findIndex((offer) => offer.deals && offer.amount === taken);
  const later = offers.slice(dealtIn + 1).at(-1);
  if (!later) return spotlight(t("phoneDecisions.dealtAtCaption"), amount(taken, currency));
  return [
    spotlight(
      t("phoneDecisions.offerInRound", { round: later.round }),
      amount(later.amount, currency),
      later.label,
    ),
    h("p.against-deal", {}, gapInWords(later.amount, taken, currency)),
  ];
}
