// The betting layout, with a spot for each bet that the table lists.

import { DICE, get } from "../api.js";
import { button, field, h, setText, show } from "../dom.js";
import { displayName } from "../frame.js";
import { money, percent } from "../money.js";
import { FACES, die } from "./die.js";

export function betLayout(session) {
  const stake = h("input", { type: "number", min: 1, step: 1, value: 1, required: true });
  const roll = button("", () => {
    const bets = spots.filter((spot) => spot.amount).map(({ kind, number, amount }) => ({ kind, number, amount }));
    if (bets.length) session.move("rolls", { bets }, { draws: true });
    else spots[0]?.element.focus();
  }, "gold.big");
  const clear = button("Clear", () => {
    for (const spot of spots) spot.amount = 0;
    update(session.game);
  });
  const controls = h("div.row.stakes", {}, field("Chip", stake), clear, roll, button("Cash out", () => session.move("quit")));
  const layout = h("div.layout");
  const spots = [];
  let loading;

  function spot(kind, number, name, ...face) {
    const made = { kind, number, name, amount: 0, chip: h("span.chip") };
    const onclick = () => {
      if (!session.can("rolls") || !stake.reportValidity()) return;
      made.amount += stake.valueAsNumber;
      update(session.game);
    };
    made.element = h("button.spot", { type: "button", onclick }, ...face, made.chip);
    spots.push(made);
    return made.element;
  }

  function section({ kind, description, needs_number, house_edge }) {
    const edge = h("small.edge", {}, `House edge ${percent(house_edge, 2)}`);
    if (!needs_number) return spot(kind, null, kind, h("strong", {}, displayName(kind)), h("small", {}, description), edge);
    const faces = FACES.map((face) => spot(kind, face, face, die(face)));
    return h("div.numbers", {}, h("div.faces", {}, faces), h("p", {}, h("small", {}, description), " ", edge));
  }

  async function load() {
    try {
      const { items } = await get(`${DICE}/tables`);
      show(layout, items.find(({ name }) => name === session.game.table).bets.map(section));
      update(session.game);
    } catch {
      loading = undefined; // The next update tries again.
    }
  }

  function update(game) {
    loading ??= load();
    const playing = session.can("rolls");
    controls.hidden = !playing;
    for (const { kind, number, name, amount, chip, element } of spots) {
      const settled = game.last_roll?.bets.find((bet) => bet.kind === kind && bet.number === number);
      const staked = playing ? amount : settled?.amount;
      setText(chip, staked ? money(staked) : "");
      element.dataset.result = settled ? (settled.net > 0 ? "won" : "lost") : "";
      element.setAttribute("aria-disabled", !playing);
      if (number) element.setAttribute("aria-label", `Bet on ${name}${staked ? `, ${money(staked)} placed` : ""}`);
    }
    const total = spots.reduce((sum, { amount }) => sum + amount, 0);
    setText(roll, total ? `Roll for ${money(total)}` : "Place a chip");
  }

  return { element: h("div.betting", {}, layout, controls), update };
}
