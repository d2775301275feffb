// A player's phone while the room plays one board: the prizes in play, and deal or no deal.

import { boardQuestion, offerSpotlights, roundCaption } from "../deal-or-no-deal/offer.js";
import { prizeBoard } from "../deal-or-no-deal/prizes.js";
import { clock } from "../rooms/clock.js";
import { lastOfferSplit } from "../rooms/split.js";
import { h, moveButton, redraw, setText } from "../ui/dom.js";
import { amount } from "../ui/money.js";
import { controlStrip, headline, spotlight, stage } from "../ui/stage.js";

// For each phase: the route, its field, each answer as [label, value, style], and what silence means.
const QUESTIONS = {
  decide: [
    "decision",
    "deal",
    [
      ["Deal", true, "green"],
      ["No deal", false, "red"],
    ],
    "No answer counts as no deal.",
  ],
  swap: [
    "swap",
    "swap",
    [
      ["Keep", false, "gold"],
      ["Swap", true, "gold"],
    ],
    "No answer keeps the case.",
  ],
};

export function decisionScene(seat) {
  const top = headline();
  const prizes = prizeBoard(seat.room);
  const offerSpotlight = offerSpotlights();
  const receipt = h("span", { role: "status" });
  const status = h("p.receipt", {}, receipt, clock(seat.session));
  const controls = controlStrip();

  function drawControls(room, asked) {
    if (asked) {
      const [action, name, answers] = asked;
      const choice = ([label, value, style]) =>
        moveButton(label, () => seat.send(action, { [name]: value }, label), `${style}.big.choice`);
      return [room.phase === "decide" && offerSpotlight(room), answers.map(choice), status];
    }
    if (seat.view.outcome) return spotlight("You dealt at", amount(seat.view.score, room.rules.currency));
    return room.phase === "open" && lastOfferSplit(room);
  }

  function showAnswer([, name, answers, silence]) {
    const given = answers.find(([, value]) => value === seat.answer?.[name])?.[0];
    for (const button of controls.querySelectorAll("button")) button.setAttribute("aria-pressed", button.textContent === given);
    setText(receipt, given ? `Sent: ${given}. You can still change it.` : silence);
  }

  function update() {
    const { room } = seat;
    const asked = seat.current && !seat.view.outcome && QUESTIONS[room.phase];
    const question = [boardQuestion(room), Boolean(asked), seat.view.outcome];
    top.update(roundCaption(room), room.prompt && !seat.view.outcome ? room.message : news(room));
    prizes.update(room);
    redraw(controls, question, () => drawControls(room, asked));
    if (asked) showAnswer(asked);
    return question;
  }

  return { element: stage("handset", top.element, prizes.element, controls), update };
}

/** The room's own message tells the host what to do, which is no use on a phone. */
function news({ phase, left_to_open }) {
  if (phase === "pick") return "You're in. Watch the big screen.";
  if (phase === "open") return `${left_to_open} to open before the next offer.`;
  return phase === "offer" ? "The banker is about to make an offer." : "The others are deciding.";
}
