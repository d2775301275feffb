// The grid of briefcases, as large as its floor allows.

import { withSpokenWords } from "../../../ui/spoken.js";
import { current } from "../../../i18n/language.js";
import { rich, t } from "../../../i18n/translate.js";
import { pauseWithin, setUsable } from "../../../ui/guard.js";
import { h, longestWord, setText } from "../../../ui/dom.js";
import { money, shortMoney } from "../../../ui/money.js";
import { sideOf } from "../prizes.js";
import { enterCase } from "./real-boxes.js";

// In pixels. A cell is a case with its handle and margins.
const SMALLEST_CELL = 50,
  LARGEST_CELL = 260,
  GOOD_TEXT = 11,
  SMALLEST_TEXT = 9.5;
const CELL_SHAPE = 0.8;

export function caseGrid(player) {
  const { cases, prizes, rules } = player.view;
  const list = new Intl.ListFormat(current.locale, { type: "unit", style: "short" });
  let across = rules.columns,
    cell = SMALLEST_CELL,
    arrangedFor;

  /** Once a pick is on its way, taps on other cases queue behind it as openings. */
  const waitingPick = () => player.can("pick") && player.waiting.find(({ action }) => action === "pick");

  function choose(number) {
    const pick = waitingPick();
    if (pick ? pick.body.case === number : player.can("pick"))
      player.move("pick", { case: number }, t("cases.keep", { number }));
    else if (player.view.draws === "entered") enterCase(player, number);
    else player.move("open", { case: number }, t("cases.open", { number }));
  }

  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    const next = buttons[buttons.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  // One case at a time is a tab stop, and the arrow keys move between them.
  const onfocusin = ({ target }) =>
    target === grid || buttons.forEach((button) => (button.tabIndex = button === target ? 0 : -1));
  const buttons = cases.map(({ number }) =>
    h(
      "button.case",
      { type: "button", tabindex: number === 1 ? 0 : -1, "--place": number / cases.length, onclick: () => choose(number) },
      withSpokenWords(rich("cases.name", { number: h("span.number", {}, number) })),
      h("span.inside"),
      h("span.spoken"),
    ),
  );
  const grid = h("div.cases", { role: "group", "aria-label": t("cases.title"), tabindex: -1, onkeydown, onfocusin }, buttons);
  const floor = h("div.floor", {}, grid);

  new ResizeObserver(([{ contentRect: size }]) => {
    if (!size.width) return;
    // After the pick the cases keep their places, unless the window changes or they would become too small.
    const windowSize = `${innerWidth} ${innerHeight}`;
    const kept = withColumns(cases.length, across, size);
    const keepsShape = arrangedFor === windowSize && player.view.phase !== "pick" && kept.cell >= SMALLEST_CELL;
    ({ across, cell } = keepsShape ? kept : arrange(cases.length, rules.columns, size));
    arrangedFor = windowSize;
    floor.style.setProperty("--floor-width", `${size.width}px`);
    floor.style.setProperty("--floor-height", `${size.height}px`);
    grid.style.setProperty("--across", across);
    grid.style.setProperty("--cell", `${cell}px`);
    const mostAcross = cell < SMALLEST_CELL ? Math.max(1, Math.floor(size.width / SMALLEST_CELL)) : across;
    const leastRows = Math.ceil(cases.length / mostAcross);
    requestAnimationFrame(() => floor.style.setProperty("--least-height", `${leastRows * SMALLEST_CELL * CELL_SHAPE}px`));
    update();
    pauseWithin(grid); // Another case may now be under the pointer.
  }).observe(floor);

  function update() {
    const { cases, left_to_open } = player.view;
    const tapped = player.waiting
      .filter(({ action }) => action !== "undo")
      .map(({ body }) => body.case)
      .filter((number) => cases[number - 1]?.state === "closed");
    const mayTap = player.can("pick") ? tapped.length < 1 + rules.rounds[0] : player.can("open") && tapped.length < left_to_open;
    cases.forEach(({ number, state, amount, label }, place) => {
      const button = buttons[place];
      const known = amount !== null;
      const names = known ? [label, money(amount, rules.currency), shortMoney(amount, rules.currency)].filter(Boolean) : [];
      const fitting = (least) => names.find((name) => textSize(name, cell) >= least);
      const inside = fitting(GOOD_TEXT) ?? fitting(SMALLEST_TEXT) ?? "";
      button.dataset.state = state;
      button.dataset.waiting = tapped.includes(number);
      button.dataset.side = known ? sideOf(prizes, amount) : "unknown";
      button.style.setProperty("--text-size", `${textSize(inside, cell)}px`);
      setText(button.querySelector(".inside"), inside);
      setText(button.lastChild, list.format([t(`cases.state.${state}`), ...names.slice(0, -1).filter((name) => name !== inside)]));
      setUsable(button, state === "closed" && mayTap);
    });
  }

  /** The grid and not a case, so that one Enter too many opens nothing. */
  function focus() {
    if (!grid.contains(document.activeElement)) grid.focus({ preventScroll: true });
  }

  return { element: floor, update, focus, at: (number) => buttons[number - 1] };
}

/** The format's own columns, unless others give much larger cases. */
function arrange(count, columns, size) {
  const best = Array.from({ length: count }, (_, index) => withColumns(count, index + 1, size)).reduce((a, b) => (b.cell > a.cell ? b : a));
  const own = withColumns(count, columns, size);
  return own.cell >= Math.max(SMALLEST_CELL, 0.8 * best.cell) ? own : best;
}

function withColumns(count, across, { width, height }) {
  return { across, cell: Math.floor(Math.min(width / across, height / Math.ceil(count / across) / CELL_SHAPE, LARGEST_CELL)) };
}

/** The largest size at which the text fits in a case with no word broken, for letters of a generous width. */
function textSize(text, cell) {
  const oneLine = 1.15 / Math.max(1, text.length);
  const wrapped = Math.min(0.16, 1.15 / longestWord(text), 0.5 / Math.sqrt(text.length));
  return cell * Math.min(0.24, Math.max(oneLine, wrapped));
}
