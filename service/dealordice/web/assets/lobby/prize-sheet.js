// @ts-check
// The box into which a host pastes prizes, and what the server read in it.

/** @import { Sheet } from "api" */
/** @import { Choice } from "./column-chooser.js" */
/** @import { Problem } from "../live/problems.js" */
/** @typedef {Sheet & { failure?: string }} Reading */

import { DEAL, post } from "../live/api.js";
import { RETRY_DELAY_MS } from "../live/timing.js";
import { field, h, setText, show } from "../ui/dom.js";
import { counted } from "../ui/frame.js";
import { money } from "../ui/money.js";
import { columnChooser, needsChoice } from "./column-chooser.js";

const TYPING_PAUSE_MS = 200;
const ROWS_NAMED = 5;
const SAMPLE = "Amount\tPrize\n$0\tA wooden spoon\n$5\n$40\tA hamper\n$1,000\tA weekend away";
const HINT = "Paste from a spreadsheet, or type a prize a row: an amount, with a label if you like.";
/** @type {Sheet} */
const NOTHING = { prizes: [], currency: null, skipped: [], problems: [], columns: [] };

/** @param {() => void} onRead is called with each new reading. */
export function prizeSheet(onRead) {
  /** @type {Reading} */
  let reading = NOTHING;
  /** @type {Choice} */
  let choice = {};
  let typing = 0;

  const box = /** @type {HTMLTextAreaElement} */ (
    h("textarea", { name: "prizes", rows: 9, placeholder: SAMPLE, spellcheck: "false" })
  );
  const summary = h("p.note", { role: "status" });
  const preview = h("div.preview", { tabindex: 0, role: "region", "aria-label": "What was read" });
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
      found = { ...NOTHING, ...(await post(`${DEAL}/sheets`, request)) };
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
    if (answered !== question()) return "The prizes have just changed. Try again.";
    if (reading.failure) return reading.failure;
    if (isUndecided(reading)) return "Choose the column of amounts first.";
    if (reading.problems.length) return `Mend row ${unclearRows(reading)} of the prizes first.`;
    return reading.prizes.length ? "" : "Paste or type the prizes.";
  }

  /** @param {string} currency */
  function update(currency) {
    setText(summary, reading.failure ?? summaryOf(reading, currency));
    show(preview, reading.prizes.length + reading.problems.length > 0 && previewTable(reading, currency));
  }

  return {
    element: h("div.sheet", {}, field("Prizes", box, HINT), summary, chooser.element, preview),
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

/** @type {(sheet: Sheet) => string} */
function unclearRows({ problems }) {
  const lines = [...new Set(problems.map((row) => row.line))];
  const more = lines.length > ROWS_NAMED ? ` and ${lines.length - ROWS_NAMED} more` : "";
  return lines.slice(0, ROWS_NAMED).join(", ") + more;
}

/** @type {(sheet: Sheet, currency: string) => string} */
function summaryOf(sheet, currency) {
  if (isUndecided(sheet)) return "It is not clear which column has the amounts. Choose it below.";
  const { prizes, problems } = sheet;
  const total = prizes.reduce((sum, { amount }) => sum + amount, 0);
  const mean = Math.round((total / prizes.length) * 100) / 100;
  const worth = prizes.length ? `, worth ${money(mean, currency)} on average` : "";
  const found = sheet.currency ? `The sheet is in ${sheet.currency}` : "The sheet names no one currency";
  const sentences = [
    `${counted(prizes.length, "prize")} read${worth}.`,
    prizes.length > 0 &&
      sheet.currency !== currency &&
      `${found}, and the game will be in ${currency}: see Currency.`,
    problems.length > 0 && `To mend: row ${unclearRows(sheet)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @type {(sheet: Sheet, currency: string) => HTMLElement} */
function previewTable({ prizes, skipped, problems }, currency) {
  /** @type {(style: string, text: string) => HTMLElement} */
  const wide = (style, text) => h("tr", {}, h(`td.${style}`, { colspan: 2 }, text));
  const rows = [
    ...problems.map(({ line, text, detail }) => wide("error", `Row ${line}, ${text} → ${detail}`)),
    ...skipped.map(({ text }) => wide("note", `Skipped as a heading: ${text}`)),
    ...prizes.map(({ amount, label }) =>
      h("tr", {}, h("td.amount", {}, money(amount, currency)), h("td", {}, label)),
    ),
  ];
  const head = h("thead", {}, h("tr", {}, h("th.amount", {}, "Amount"), h("th", {}, "Label")));
  return h("table", {}, head, h("tbody", {}, rows));
}
