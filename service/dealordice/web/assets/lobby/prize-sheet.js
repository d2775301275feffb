// The box into which a host pastes prizes, and what the server read in it.

import { DEAL, post } from "../live/api.js";
import { field, h, setText, show } from "../ui/dom.js";
import { counted } from "../ui/frame.js";
import { money } from "../ui/money.js";

const TYPING_PAUSE_MS = 200,
  RETRY_MS = 3_000;
const ROWS_NAMED = 5;
const SAMPLE = "Amount\tPrize\n$0\tA wooden spoon\n$5\n$40\tA hamper\n$1,000\tA weekend away";
const NOTHING = { prizes: [], currency: null, skipped: [], problems: [] };

/** `onRead` is called with each new reading. */
export function prizeSheet(onRead) {
  let reading = { ...NOTHING, text: "" };
  let typing;
  const oninput = () => (clearTimeout(typing), (typing = setTimeout(read, TYPING_PAUSE_MS)));
  const box = h("textarea", { name: "prizes", rows: 9, placeholder: SAMPLE, spellcheck: "false", oninput });
  const summary = h("p.note", { role: "status" });
  const preview = h("div.preview", { tabindex: 0, role: "region", "aria-label": "What was read" });

  function unclearRows() {
    const lines = [...new Set(reading.problems.map((row) => row.line))];
    return lines.slice(0, ROWS_NAMED).join(", ") + (lines.length > ROWS_NAMED ? ` and ${lines.length - ROWS_NAMED} more` : "");
  }

  /** A response about text that has since been changed is dropped. */
  async function read() {
    const text = box.value;
    if (text === reading.text && !reading.failure) return;
    const found = await post(`${DEAL}/sheets`, { text, locale: navigator.language }).catch((problem) => {
      if (problem.retryable) setTimeout(() => box.isConnected && read(), RETRY_MS);
      return { ...NOTHING, failure: problem.message };
    });
    if (text !== box.value) return;
    reading = { ...found, text };
    onRead();
  }

  /** Why the prizes cannot be used yet, if they can't. */
  function fault() {
    if (reading.text !== box.value) return "The prizes have just changed. Try again.";
    if (reading.failure) return reading.failure;
    if (reading.problems.length) return `Mend row ${unclearRows()} of the prizes first.`;
    return reading.prizes.length ? "" : "Paste or type the prizes.";
  }

  function update(currency) {
    const { prizes, problems, failure } = reading;
    const total = prizes.reduce((sum, { amount }) => sum + amount, 0);
    const mean = prizes.length ? `, worth ${money(Math.round((total / prizes.length) * 100) / 100, currency)} on average` : "";
    const found = reading.currency ? `The sheet is in ${reading.currency}` : "The sheet names no one currency";
    const sentences = [
      `${counted(prizes.length, "prize")} read${mean}.`,
      prizes.length > 0 && reading.currency !== currency && `${found}, and the game will be in ${currency}: see Currency.`,
      problems.length > 0 && `To mend: row ${unclearRows()}.`,
    ];
    setText(summary, failure ?? sentences.filter(Boolean).join(" "));
    show(preview, prizes.length + problems.length > 0 && previewTable(reading, currency));
  }

  const hint = "Paste from a spreadsheet, or type a prize a row: an amount, with a label if you like.";
  return {
    element: h("div.sheet", {}, field("Prizes", box, hint), summary, preview),
    read,
    fault,
    update,
    reading: () => reading,
  };
}

function previewTable({ prizes, skipped, problems }, currency) {
  const wide = (style, text) => h("tr", {}, h(`td.${style}`, { colspan: 2 }, text));
  const rows = [
    ...problems.map(({ line, text, detail }) => wide("error", `Row ${line}, ${text} → ${detail}`)),
    ...skipped.map(({ text }) => wide("note", `Skipped as a heading: ${text}`)),
    ...prizes.map(({ amount, label }) => h("tr", {}, h("td.amount", {}, money(amount, currency)), h("td", {}, label))),
  ];
  return h("table", {}, h("thead", {}, h("tr", {}, h("th.amount", {}, "Amount"), h("th", {}, "Label"))), h("tbody", {}, rows));
}
