// @ts-check
// Shows what was read in a sheet, with buttons that answer each question about a row.

/** @import { Sheet, SheetProblem } from "api" */
/** @import { Stock } from "./stock.js" */
/** @import { Choice } from "./column-chooser.js" */

import { t } from "../i18n/translate.js";
import { button, h } from "../ui/dom.js";
import { money } from "../ui/money.js";
import { sheetProblemInWords } from "./sheet-problems.js";

/** Answers about one worksheet do not hold for another. @type {Choice} */
const NOTHING_CHOSEN = {
  worksheet: null,
  amount_column: null,
  all_columns: null,
  label_columns: null,
  stock_column: null,
  keep_lines: null,
  skip_lines: null,
};

/**
 * @param {Sheet} sheet
 * @param {string} currency
 * @param {Choice} choice
 * @param {(change: Choice) => void} onChoice
 * @param {Stock} [stock]
 * @returns {HTMLElement}
 */
export function previewTable({ prizes, skipped, problems, worksheets }, currency, choice, onChoice, stock) {
  const [kept, leftOut] = [choice.keep_lines ?? [], choice.skip_lines ?? []];
  /** @type {(label: string, line: number, list?: "keep_lines" | "skip_lines") => HTMLElement} */
  const answer = (label, line, list) =>
    button(label, () => {
      const lists = {
        keep_lines: kept.filter((other) => other !== line),
        skip_lines: leftOut.filter((other) => other !== line),
      };
      if (list) lists[list].push(line);
      onChoice(lists);
    });

  /** @type {(problem: SheetProblem) => HTMLElement[]} */
  function answersTo({ answers, line, if_kept }) {
    const keep = if_kept
      ? t("prizeSheet.keepAs", { amount: money(if_kept.amount, currency) })
      : t("prizeSheet.keep");
    return answers.flatMap((name) => {
      if (name === "keep_lines") return answer(keep, line, name);
      if (name === "skip_lines") return answer(t("prizeSheet.leaveOut"), line, name);
      return name === "worksheet"
        ? worksheets.map((worksheet) => button(worksheet, () => onChoice({ worksheet })))
        : [];
    });
  }

  const rows = [
    choice.worksheet &&
      remark("note", choice.worksheet, [button(t("prizeSheet.undo"), () => onChoice(NOTHING_CHOSEN))]),
    ...problems.map((row) =>
      remark(
        "error",
        t("prizeSheet.rowProblem", { line: row.line, text: row.text, problem: sheetProblemInWords(row) }),
        answersTo(row),
      ),
    ),
    ...skipped.map(({ line, text }) =>
      leftOut.includes(line)
        ? remark("note", t("prizeSheet.leftOut", { text }), [answer(t("prizeSheet.undo"), line)])
        : remark("note", t("prizeSheet.skipped", { text }), [
            answer(t("prizeSheet.keep"), line, "keep_lines"),
          ]),
    ),
    ...(kept.length < prizes.length ? kept : []).map((line) =>
      remark("note", t("prizeSheet.kept", { line }), [answer(t("prizeSheet.undo"), line)]),
    ),
    ...prizes.map(({ amount, label }, place) =>
      h(
        "tr",
        {},
        h("td.amount", {}, money(amount, currency)),
        h("td", {}, label),
        stock && h("td", {}, stock.input(prizes, place)),
      ),
    ),
  ];
  const head = h(
    "tr",
    {},
    h("th.amount", {}, t("prizeSheet.amountHeading")),
    h("th", {}, t("prizeSheet.labelHeading")),
    stock && h("th", {}, t("prizeSheet.stockHeading")),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
}

/** @type {(style: string, text: string, buttons: HTMLElement[]) => HTMLElement} */
function remark(style, text, buttons) {
  return h(
    "tr",
    {},
    h("td", { colspan: 3 }, h("div.sheet-actions", {}, h(`span.${style}`, {}, text), buttons)),
  );
}
