// The form with which a host sets up their own show.

import { DEAL, get, post } from "../api.js";
import { field, h, setText, show } from "../dom.js";
import { topBar } from "../frame.js";
import { CURRENCIES, money } from "../money.js";
import { starter } from "../start.js";

const TYPING_PAUSE_MS = 200;
const SAMPLE = "Amount\tPrize\n$0\tA wooden spoon\n$5\n$40\tA hamper\n$1,000\tA weekend away";

export async function hostPage() {
  const { items: bankers } = await get(`${DEAL}/bankers`);
  const { start, feedback } = starter();
  const text = (name, more) => h("input", { name, autocomplete: "off", ...more });

  const prizes = h("textarea", { name: "prizes", rows: 9, placeholder: SAMPLE, spellcheck: "false" });
  const currency = text("currency", { list: "currencies", placeholder: "USD", maxlength: 3 });
  const banker = h("select", { name: "banker" }, bankers.map(({ name }) => h("option", { selected: name === "human" }, name)));
  const bankerField = field("Banker", banker, " ");
  const options = text("banker_options", { spellcheck: "false" });
  const optionsField = field("The banker's options, as JSON", options);
  const preview = h("div.preview", { tabindex: 0, role: "region", "aria-label": "What was read" });
  const summary = h("p.note", { role: "status" });

  let sheet = { text: "", prizes: [], currency: null, skipped: [], problems: [] };
  let typing;

  /** An answer about text that has since been changed is dropped. */
  async function readPrizes() {
    const text = prizes.value;
    if (text === sheet.text) return;
    const read = await post(`${DEAL}/sheets`, { text, locale: navigator.language }).then(
      (answer) => ({ ...answer, text }),
      (problem) => ({ prizes: [], currency: null, skipped: [], problems: [], failure: problem.message }),
    );
    if (text !== prizes.value) return;
    sheet = read;
    refresh();
  }

  function oninput() {
    clearTimeout(typing);
    typing = setTimeout(readPrizes, TYPING_PAUSE_MS);
    refresh();
  }

  function refresh() {
    currency.placeholder = sheet.currency ?? "USD";
    const code = (currency.value || currency.placeholder).toUpperCase();
    const found = sheet.prizes;
    const unclear = [...new Set(sheet.problems.map((row) => row.line))];
    const total = found.reduce((sum, { amount }) => sum + amount, 0);
    const mean = found.length ? `, worth ${money(Math.round((total / found.length) * 100) / 100, code)} on average` : "";
    setText(summary, sheet.failure ?? `${found.length} prizes read${mean}.${unclear.length ? ` To mend: row ${unclear.join(", ")}.` : ""}`);
    show(preview, found.length + unclear.length > 0 && previewTable(sheet, code));
    // Text that is yet to be read is judged when the form is sent.
    const fault = unclear.length ? `Mend row ${unclear.join(", ")} first.` : found.length ? "" : "Paste or type the prizes.";
    prizes.setCustomValidity(sheet.text === prizes.value ? fault : "");

    const chosen = bankers[banker.selectedIndex];
    const examples = Object.entries(chosen.options.properties ?? {}).map(([name, { examples, default: usual }]) => [name, examples?.[0] ?? usual]);
    setText(bankerField.querySelector("small"), chosen.name === "human" ? "A friend makes the offers, from their own link." : chosen.description);
    optionsField.hidden = options.disabled = examples.length === 0;
    options.placeholder = JSON.stringify(Object.fromEntries(examples));
    options.setCustomValidity(parsed(options.value) === undefined ? `Write JSON, such as ${options.placeholder}` : "");
    return { prizes: found, currency: code };
  }

  async function onsubmit(event) {
    event.preventDefault();
    await readPrizes();
    if (sheet.text !== prizes.value || !form.reportValidity()) return;
    const typed = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
    start(DEAL, {
      ...typed,
      ...refresh(),
      rounds: typed.rounds?.split(/[\s,;]+/).filter(Boolean),
      banker_options: parsed(typed.banker_options),
      swap: "swap" in typed,
    });
  }

  const form = h(
    "form.host",
    { onsubmit, oninput },
    h("div.panel", {}, field("Prizes", prizes, "Paste from a spreadsheet, or type a prize a row: an amount, with a label if you like."), summary, preview),
    h(
      "div.panel",
      {},
      h("div.pair", {}, field("Title", text("title", { maxlength: 100 })), field("Player", text("player", { maxlength: 100 }))),
      bankerField,
      optionsField,
      h("div.pair", {}, field("Rounds", text("rounds", { placeholder: "automatic" }), "Cases before each offer: 3 2 1"), field("Currency", currency)),
      h("datalist", { id: "currencies" }, CURRENCIES.map((code) => h("option", { value: code }))),
      field("Seed", text("seed", { placeholder: "none", maxlength: 64 }), "Only for a class that should all get the same cases."),
      h("label.check", {}, h("input", { type: "checkbox", name: "swap", checked: true }), "Offer a swap at the end"),
      feedback,
      h("button.button.gold.big", {}, "Start the show"),
    ),
  );
  refresh();
  return [topBar(), h("main.page", {}, h("h1.hero", {}, "Host ", h("span", {}, "your own show")), form)];
}

/** null for no text, and undefined for text that is not JSON. */
function parsed(json) {
  try {
    return json?.trim() ? JSON.parse(json) : null;
  } catch {
    return undefined;
  }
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
