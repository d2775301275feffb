// The form with which a host sets up their own show, for one player or a room. It keeps what was last typed.

import { DEAL, get } from "../live/api.js";
import { holdControls } from "../live/guard.js";
import { recall, remember } from "../live/memory.js";
import { AS_TYPED, field, form, h, moveButton, setText } from "../ui/dom.js";
import { displayName, topBar } from "../ui/frame.js";
import { localhostWarning } from "../ui/share.js";
import { create, errorLine } from "./create.js";
import { currencyList } from "./currencies.js";
import { modeChoice } from "./modes.js";
import { prizeSheet } from "./prize-sheet.js";

const DRAFT = "host-form";
// Not the seed, which would deal the same cases again, nor the currency, which would overrule the next board's.
const KEPT = ["format", "prizes", "title", "banker", "banker_options", "rounds"];

export async function hostPage({ mode = "alone" }, leaving) {
  const [{ items: bankers }, { items: formats }] = await Promise.all([get(`${DEAL}/bankers`), get(`${DEAL}/formats`)]);
  const error = errorLine(leaving);
  const sheet = prizeSheet(update);
  const modes = modeChoice(["alone", "together", "apart"], mode);
  const text = (name, more) => h("input", { name, autocomplete: "off", ...more });
  const select = (name, options) =>
    h(
      "select",
      { name },
      options.map(([value, label]) => h("option", { value }, label)),
    );

  const format = select("format", [["", "My own prizes"], ...formats.map(({ name }) => [name, displayName(name)])]);
  const banker = select(
    "banker",
    bankers.map(({ name }) => [name, name]),
  );
  const options = text("banker_options", AS_TYPED);
  const currency = text("currency", { list: "currencies", maxlength: 3 });
  const player = text("player", { maxlength: 100 });
  const seed = text("seed", { ...AS_TYPED, placeholder: "none", maxlength: 64 });
  const swap = h("input", { type: "checkbox", checked: true });
  const bankerField = field("Banker", banker, " ");
  const start = moveButton("", null, "gold.big");
  const offerIf = (control, wanted) => (control.closest("label").hidden = control.disabled = !wanted);

  const settings = h(
    "div.panel",
    {},
    modes.element,
    h("div.pair", {}, field("Title", text("title", { maxlength: 100 })), field("Player", player)),
    bankerField,
    field("The banker's options, as JSON", options),
    h(
      "div.pair",
      {},
      field("Rounds", text("rounds", { placeholder: "automatic" }), "Cases before each offer: 3 2 1"),
      field("Currency", currency),
    ),
    currencyList(),
    field("Seed", seed, "The same seed deals the same cases. Capitals count."),
    h("label.check", {}, swap, "Offer a swap at the end"),
    error.element,
    start,
  );
  const element = form("form.host", submit, h("div.panel", {}, field("Board", format), sheet.element), settings);

  function update() {
    sheet.element.hidden = Boolean(format.value);
    currency.placeholder = formats.find(({ name }) => name === format.value)?.currency ?? sheet.reading().currency ?? "USD";
    sheet.update((currency.value || currency.placeholder).toUpperCase());

    const chosen = bankers[banker.selectedIndex];
    const examples = Object.entries(chosen.options.properties ?? {}).map(([name, { examples, default: usual }]) => [
      name,
      examples?.[0] ?? usual,
    ]);
    setText(
      bankerField.querySelector("small"),
      chosen.name === "human" ? "A friend makes the offers, from their own link." : chosen.description,
    );
    options.placeholder = JSON.stringify(Object.fromEntries(examples));
    offerIf(options, examples.length > 0);
    offerIf(player, modes.chosen() === "alone");
    offerIf(seed, modes.chosen() !== "apart");
    setText(start, modes.chosen() === "alone" ? "Start the show" : "Open the room");
  }

  async function submit() {
    holdControls("reading", true);
    if (!format.value) await sheet.read();
    holdControls("reading", false);
    const trimmed = [...new FormData(element)].map(([name, value]) => [name, value.trim()]);
    const { mode, ...typed } = Object.fromEntries(trimmed.filter(([, value]) => value));
    const fault =
      (!format.value && sheet.fault()) ||
      (parsed(typed.banker_options) === undefined && `Write the banker's options as JSON, such as ${options.placeholder}`);
    if (fault) return error.report(fault);
    const fields = {
      ...typed,
      prizes: format.value ? null : sheet.reading().prizes,
      currency: typed.currency ?? currency.placeholder,
      rounds: typed.rounds?.split(/[\s,;]+/).filter(Boolean),
      banker_options: parsed(typed.banker_options),
      swap: swap.checked,
    };
    create(DEAL, mode === "alone" ? "games" : "rooms", mode === "alone" ? fields : { ...fields, mode }, error.report);
  }

  const draft = { banker: "human", ...recall(DRAFT) };
  for (const name of KEPT) element.elements[name].value = draft[name] ?? "";
  for (const menu of [format, banker]) menu.selectedIndex = Math.max(0, menu.selectedIndex); // The server may have lost a plug-in.
  swap.checked = draft.swap ?? true;
  element.addEventListener("input", () => {
    remember(DRAFT, { ...Object.fromEntries(KEPT.map((name) => [name, element.elements[name].value])), swap: swap.checked });
    update();
  });
  update();
  sheet.read();
  return [topBar(), h("main.page", {}, h("h1.hero", {}, "Host ", h("span", {}, "your own show")), localhostWarning(), element)];
}

/** null for no text, and undefined for text that is not JSON. */
function parsed(json) {
  try {
    return json ? JSON.parse(json) : null;
  } catch {
    return undefined;
  }
}
