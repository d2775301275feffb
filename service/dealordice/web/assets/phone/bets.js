// A player's phone while the room shares one cage of dice: the last roll, and the bets for the next.

import { betLayout, outcomeInWords, sameBets, totalOf } from "../chuck-a-luck/bets.js";
import { diceTray, rollCaption } from "../chuck-a-luck/die.js";
import { setUsable } from "../live/guard.js";
import { clock } from "../rooms/clock.js";
import { h, moveButton, setText, show } from "../ui/dom.js";
import { money } from "../ui/money.js";
import { controlStrip, headline, stage } from "../ui/stage.js";

export function betScene(seat) {
  const tray = diceTray();
  const top = headline(tray.element);
  const layout = betLayout(seat.session, seat.room);
  const send = moveButton("", () => seat.send("bets", { bets: layout.bets() }, send.textContent), "gold.big");
  const receipt = h("span", { role: "status" });
  const controls = show(controlStrip(), send, h("p.receipt", {}, receipt, clock(seat.session)));
  let placedFor;

  function update() {
    const { room, view, current } = seat;
    const sent = seat.answer?.bets ?? [];
    // The chips follow what the server has, after a reload or from another device too.
    const known = JSON.stringify([room.prompt.number, sent]);
    if (known !== placedFor) layout.place(sent);
    placedFor = known;

    const open = current && !view.outcome;
    const justSettled = current && view.last_roll?.roll === room.rolls;
    tray.update(room);
    top.update(rollCaption(room), current ? news(view, justSettled) : "Counting…");
    layout.update({ open, balance: view.score, lastBets: view.last_roll?.bets, justSettled });

    const total = layout.total(),
      unsent = !sameBets(layout.bets(), sent);
    controls.hidden = Boolean(view.outcome);
    setText(send, total ? `Bet ${money(total)}` : sent.length ? "Sit this one out" : "Choose a bet");
    setUsable(send, open && unsent);
    const standing = sent.length ? `Your bet of ${money(totalOf(sent))} still stands.` : "";
    setText(
      receipt,
      unsent ? `Not sent yet. ${standing}` : total ? "Your bet is in. You can change it." : "With no bet, you sit this roll out.",
    );
    receipt.classList.toggle("unsent", unsent);
    return [room.prompt.number, open];
  }

  return { element: stage("casino", top.element, layout.element, controls), update };
}

function news({ outcome, score, last_roll }, justSettled) {
  const result = justSettled ? `${outcomeInWords(last_roll)} ` : "";
  return result + (outcome ? "You are out of money. Watch the big screen." : `You have ${money(score)}. Place your bets.`);
}
