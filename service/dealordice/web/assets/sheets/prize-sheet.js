// @ts-check
// The box into which a host pastes prizes, and what the server read in it.

/** @import { Sheet } from "api" */
/** @import { Choice } from "./column-chooser.js" */
/** @import { Problem } from "../client/problems.js" */
/** @typedef {Sheet & { failure?: string }} Reading */

import { current } from "../i18n/language.js";
import { t } from "../i18n/translate.js";
import { post } from "../client/api.js";
import { RETRY_DELAY_MS } from "../client/timing.js";
import { field, h, setText, show } from "../ui/dom.js";
import { money } from "../ui/money.js";
import { columnChooser, needsChoice } from "./column-chooser.js";
import { sheetProblemInWords } from "./sheet-problems.js";

const TYPING_PAUSE_MS = 200;
const ROWS_NAMED = 5;
/** @type {Sheet} */
const NOTHING = { prizes: [], currency: null, skipped: [], problems: [], columns: [] };

/**
 * @param {string} path The route that reads a sheet.
 * @param {() => void} onRead is called with each new reading.
 */
export function prizeSheet(path, onRead) {
  /** @type {Reading} */
  let reading = NOTHING;
  /** @type {Choice} */
  let choice = {};
  let typing = 0;

  const box = /** @type {HTMLTextAreaElement} */ (
    h("textarea", { name: "prizes", rows: 9, placeholder: t("prizeSheet.sample"), spellcheck: "false" })
  );
  const summary = h("p.note", { role: "status" });
  const preview = h("div.preview", {
    tabindex: 0,
    role: "region",
    "aria-label": t("prizeSheet.previewLabel"),
  });
  const chooser = columnChooser((change) => {
    choice = { ...choice, ...change };
    void read();
  });
  box.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(read, TYPING_PAUSE_MS);
  });
  // A choice of columns lasts while a row is mended, but not into another sheet.
  box.addEventListener("paste", () => {
    if (box.selectionEnd - box.selectionStart === box.value.length) choice = {};
  });

  const question = () => JSON.stringify([box.value, choice]);
  let answered = question();

  /**
   * A response about text or a choice that has since been changed is dropped.
   * @returns {Promise<void>}
   */
  async function read() {
    const asked = question();
    if (asked === answered && !reading.failure) return;
    const request = { text: box.value, locale: navigator.language, ...choice };
    /** @type {Reading} */
    let found;
    let isRefused = false;
    try {
      found = { ...NOTHING, ...(await post(path, request)) };
    } catch (error) {
      const problem = /** @type {Problem} */ (error);
      if (problem.retryable) setTimeout(() => box.isConnected && read(), RETRY_DELAY_MS);
      isRefused = problem.code === "invalid_request";
      found = { ...NOTHING, columns: isRefused ? [] : reading.columns, failure: problem.message };
    }
    if (asked !== question()) return;
    if (Object.keys(choice).length && (isRefused || headings(found) !== headings(reading))) {
      choice = {};
      return read();
    }
    [reading, answered] = [found, asked];
    chooser.update(reading, choice);
    onRead();
  }

  /** @returns {string} why the prizes cannot be used yet, if they can't. */
  function fault() {
    if (answered !== question()) return t("prizeSheet.justChanged");
    if (reading.failure) return reading.failure;
    if (isUndecided(reading)) return t("prizeSheet.chooseColumnFirst");
    if (reading.problems.length) return t("prizeSheet.mendFirst", unclearRows(reading));
    return reading.prizes.length ? "" : t("prizeSheet.empty");
  }

  /** @param {string} currency */
  function update(currency) {
    setText(summary, reading.failure ?? summaryOf(reading, currency));
    show(preview, reading.prizes.length + reading.problems.length > 0 && previewTable(reading, currency));
  }

  return {
    element: h(
      "div.sheet",
      {},
      field(t("prizeSheet.prizes"), box, t("prizeSheet.hint")),
      summary,
      chooser.element,
      preview,
    ),
    read,
    fault,
    update,
    reading: () => reading,
  };
}

/** @type {(sheet: Sheet) => string} */
function headings({ columns }) {
  return JSON.stringify(columns.map(({ heading }) => heading));
}

/** @type {(sheet: Sheet) => boolean} */
function isUndecided(sheet) {
  return needsChoice(sheet) && !sheet.prizes.length;
}

/** @type {(sheet: Sheet) => { count: number, rows: string }} */
function unclearRows({ problems }) {
  const lines = [...new Set(problems.map((row) => String(row.line)))];
  const named = lines.slice(0, ROWS_NAMED);
  if (lines.length > ROWS_NAMED)
    named.push(t("prizeSheet.moreRowsInList", { count: lines.length - ROWS_NAMED }));
  return { count: lines.length, rows: new Intl.ListFormat(current.locale).format(named) };
}

/** @type {(sheet: Sheet, currency: string) => string} */
function summaryOf(sheet, currency) {
  if (isUndecided(sheet)) return t("prizeSheet.unclearColumn");
  const { prizes, problems } = sheet;
  const total = prizes.reduce((sum, { amount }) => sum + amount, 0);
  const mean = Math.round((total / prizes.length) * 100) / 100;
  const count = prizes.length;
  const otherCurrency = sheet.currency
    ? t("prizeSheet.otherCurrency", { sheetCurrency: sheet.currency, currency })
    : t("prizeSheet.noCurrency", { currency });
  const sentences = [
    count
      ? t("prizeSheet.prizesRead", { count, amount: money(mean, currency) })
      : t("prizeSheet.nothingRead"),
    count > 0 && sheet.currency !== currency && otherCurrency,
    problems.length > 0 && t("prizeSheet.toMend", unclearRows(sheet)),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @type {(sheet: Sheet, currency: string) => HTMLElement} */
function previewTable({ prizes, skipped, problems }, currency) {
  /** @type {(style: string, text: string) => HTMLElement} */
  const wide = (style, text) => h("tr", {}, h(`td.${style}`, { colspan: 2 }, text));
  const rows = [
    ...problems.map((row) =>
      wide(
        "error",
        t("prizeSheet.rowProblem", { line: row.line, text: row.text, problem: sheetProblemInWords(row) }),
      ),
    ),
    ...skipped.map(({ text }) => wide("note", t("prizeSheet.skipped", { text }))),
    ...prizes.map(({ amount, label }) =>
      h("tr", {}, h("td.amount", {}, money(amount, currency)), h("td", {}, label)),
    ),
  ];
  const head = h(
    "thead",
    {},
    h("tr", {}, h("th.amount", {}, t("prizeSheet.amountHeading")), h("th", {}, t("prizeSheet.labelHeading"))),
  );
  return h("table", {}, head, h("tbody", {}, rows));
}
