// The betting layout: a spot for each bet that the table lists, and the chips that lie on them. It sends nothing.

import { withSpokenWords } from "../../ui/spoken.js";
import { has, rich, t } from "../../i18n/translate.js";
import { get } from "../../client/api.js";
import { pauseWithin, setUsable } from "../../ui/guard.js";
import { h, moveButton, redraw, setText } from "../../ui/dom.js";
import { money, percent, shortMoney } from "../../ui/money.js";
import { loaded } from "../../ui/remote.js";
import { chipRack } from "./chip-rack.js";
import { FACES, die } from "./die.js";

const isSameSpot = (a, b) => a.kind === b.kind && (a.number ?? null) === (b.number ?? null);
const kindName = (kind) => (has(`betKinds.name.${kind}`) ? t(`betKinds.name.${kind}`) : kind);
export const totalOf = (bets) => bets.reduce((total, { amount }) => total + amount, 0);

function payout({ kind, description, outcomes }) {
  const mostPaid = Math.max(...outcomes.map(({ pays }) => pays));
  return has(`betKinds.payout.${kind}`) ? t(`betKinds.payout.${kind}`, { mostPaid }) : description;
}

export function betLayout(session, { kind, table, starting_balance, currency }) {
  const rack = chipRack(starting_balance);
  const placed = h("div.placed", { tabindex: -1 });
  const stakes = h("div.stakes", {}, rack.element, placed);
  const spots = [];
  let bets = [];
  let purse = {};

  function place(newBets) {
    bets = newBets.map(({ kind, number, amount }) => ({ kind, number, amount }));
  }

  /** Chips that were put down while those bets were on their way stay for the next roll. */
  function takeOff(played) {
    const less = (bet) => ({ ...bet, amount: bet.amount - (played.find((other) => isSameSpot(other, bet))?.amount ?? 0) });
    place(bets.map(less).filter(({ amount }) => amount > 0));
  }

  function change(newBets) {
    const affordable = totalOf(newBets) <= purse.balance;
    if (affordable) place(newBets);
    session.changed();
    const [stake, balance] = [totalOf(newBets), purse.balance].map((value) => money(value, currency));
    session.report(affordable ? "" : t("betLayout.tooMuch", { stake, balance }));
  }

  /** The button that was pressed goes, and another takes its place. */
  function rearrange(newBets) {
    placed.focus({ preventScroll: true });
    change(newBets);
    pauseWithin(placed);
  }

  function addChip(spot) {
    if (!rack.value()) return session.report(t("betLayout.badChip"));
    const own = bets.find((bet) => isSameSpot(bet, spot));
    const raised = { ...spot, amount: (own?.amount ?? 0) + rack.value() };
    change(own ? bets.map((bet) => (bet === own ? raised : bet)) : [...bets, raised]);
  }

  function spotButton(kind, number, ...face) {
    const onclick = () => addChip({ kind, number });
    const element = h("button.spot", { type: "button", "data-repeatable": true, onclick }, ...face, h("span.chip"));
    spots.push({ kind, number, element });
    return element;
  }

  function section(offered) {
    const { kind, needs_number, house_edge } = offered;
    const description = payout(offered);
    const edge = h("small.edge", {}, t("betLayout.houseEdge", { percent: percent(house_edge, 2) }));
    if (!needs_number) return spotButton(kind, null, h("strong", {}, kindName(kind)), h("small", {}, description), edge);
    const faces = FACES.map((face) => spotButton(kind, face, withSpokenWords(rich("betLayout.betOn", { face: die(face) }))));
    return h("div.numbers", {}, h("div.faces", {}, faces), h("p", {}, h("small", {}, description), " ", edge));
  }

  const layout = loaded(
    () => get(`${kind}/tables`),
    ({ items }) => {
      const sections = items.find(({ name }) => name === table).bets.map(section);
      update(purse);
      pauseWithin(layout);
      return h("div.layout", {}, sections);
    },
  );

  const stakeOf = (bet) => t("betLayout.placed", { amount: money(bet.amount, currency), spot: bet.number ?? kindName(bet.kind) });

  function betResult(bet) {
    const values = { bet: stakeOf(bet), amount: money(bet.net, currency) };
    return bet.net > 0 ? h("span.result.won", {}, t("betLayout.betWon", values)) : h("span.result", {}, t("betLayout.betLost", values));
  }

  function placedChips(lastBets) {
    if (!bets.length && !purse.locked) {
      const again = lastBets && totalOf(lastBets) <= purse.balance && moveButton(t("betLayout.sameAgain"), () => rearrange(lastBets));
      const results = purse.justSettled ? (lastBets ?? []).map(betResult) : [];
      return [results.length ? results : h("span.hint", {}, t("betLayout.hint")), again];
    }
    return bets.map((bet) => {
      const stake = stakeOf(bet);
      if (purse.locked) return h("span.locked-bet", {}, stake);
      const label = [
        withSpokenWords(rich("betLayout.takeOff", { bet: document.createTextNode(stake) })),
        h("span", { "aria-hidden": "true" }, "✕"),
      ];
      return moveButton(label, () => rearrange(bets.filter((other) => !isSameSpot(other, bet))), "plain.taken");
    });
  }

  /** `purse` is {open, balance, lastBets, justSettled, locked}. Locked bets stay in view, and cannot be changed. */
  function update(newPurse) {
    purse = newPurse;
    stakes.hidden = !purse.open && !(purse.locked && bets.length);
    rack.element.hidden = !purse.open;
    redraw(placed, [bets, purse], () => placedChips(purse.lastBets));
    for (const spot of spots) {
      const here = (bet) => isSameSpot(bet, spot);
      const settled = purse.justSettled && !bets.length && purse.lastBets?.find(here);
      const staked = (purse.open || purse.locked ? bets.find(here) : settled)?.amount;
      setText(spot.element.lastChild, staked ? shortMoney(staked, currency) : "");
      spot.element.dataset.result = settled ? (settled.net > 0 ? "won" : "lost") : "";
      setUsable(spot.element, Boolean(purse.open));
    }
  }

  return { element: h("div.betting", {}, layout, stakes), place, takeOff, update, bets: () => bets, total: () => totalOf(bets) };
}
