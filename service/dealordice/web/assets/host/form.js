// The form with which a host sets up their own show.

import { DEAL, get } from "../api.js";
import { field, h, setText, show } from "../dom.js";
import { topBar } from "../frame.js";
import { CURRENCIES, money } from "../money.js";
import { starter } from "../start.js";
import { readBoard } from "./paste.js";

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

  function refresh() {
    const board = readBoard(prizes.value);
    currency.placeholder = board.currency ?? "USD";
    const code = (currency.value || currency.placeholder).toUpperCase();
    const found = board.rows.filter((row) => row.prize).map((row) => row.prize);
    const unclear = board.rows.filter((row) => row.problem).map((row) => row.line);
    const total = found.reduce((sum, { amount }) => sum + amount, 0);
    const mean = found.length ? `, worth ${money(Math.round((total / found.length) * 100) / 100, code)} on average` : "";
    setText(summary, `${found.length} prizes read${mean}.${unclear.length ? ` To mend: row ${unclear.join(", ")}.` : ""}`);
    show(preview, board.rows.length > 0 && previewTable(board.rows, code));
    prizes.setCustomValidity(unclear.length ? `Mend row ${unclear.join(", ")} first.` : found.length ? "" : "Paste or type the prizes.");

    const chosen = bankers[banker.selectedIndex];
    const examples = Object.entries(chosen.options.properties ?? {}).map(([name, { examples, default: usual }]) => [name, examples?.[0] ?? usual]);
    setText(bankerField.querySelector("small"), chosen.name === "human" ? "A friend makes the offers, from their own link." : chosen.description);
    optionsField.hidden = options.disabled = examples.length === 0;
    options.placeholder = JSON.stringify(Object.fromEntries(examples));
    options.setCustomValidity(parsed(options.value) === undefined ? `Write JSON, such as ${options.placeholder}` : "");
    return { prizes: found, currency: code };
  }

  function onsubmit(event) {
    event.preventDefault();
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
    { onsubmit, oninput: refresh },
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

function previewTable(rows, currency) {
  const cells = ({ prize, problem, text }) =>
    prize
      ? [h("td.amount", {}, money(prize.amount, currency)), h("td", {}, prize.label)]
      : h(problem ? "td.error" : "td.note", { colspan: 2 }, problem ? `${text} → ${problem}` : `Skipped as a heading: ${text}`);
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", {}, "Row"), h("th.amount", {}, "Amount"), h("th", {}, "Label"))),
    h("tbody", {}, rows.map((row) => h("tr", {}, h("td.note", {}, row.line), cells(row)))),
  );
}
