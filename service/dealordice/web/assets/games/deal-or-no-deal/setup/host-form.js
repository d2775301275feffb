// The form with which a host sets up their own show, for one player or a room. It keeps what was last typed.

import { has, rich, t } from "../../../i18n/translate.js";
import { get } from "../../../client/api.js";
import { holdControls } from "../../../ui/guard.js";
import { AS_TYPED, checkField, field, form, h, moveButton, redraw, setText } from "../../../ui/dom.js";
import { errorLine } from "../../../ui/error-line.js";
import { displayName, topBar } from "../../../ui/frame.js";
import { localhostWarning } from "../../../ui/share.js";
import { bankerOptions } from "./banker-options.js";
import { create } from "../../../setup/create.js";
import { currencyCode, currencyList } from "../../../setup/currencies.js";
import { recallDraft, rememberDraft } from "../../../setup/draft.js";
import { homeworkField } from "../../../setup/homework-field.js";
import { modeChoice } from "../../../setup/modes.js";
import { prizeSheet } from "../../../sheets/prize-sheet.js";
import { realDrawsChoice } from "../../../setup/real-draws.js";

// Not the seed, which would deal the same cases again.
const KEPT = ["format", "prizes", "title", "banker", "rounds", "currency"];

// A currency that was kept from an earlier visit belongs to that visit's board, and must not overrule another's.
let isCurrencyOld = true;
addEventListener("hashchange", () => (isCurrencyOld = true));

export async function formPage(game, mode = "alone", leaving) {
  const [{ items: bankers }, { items: formats }] = await Promise.all([get(`${game.kind}/bankers`), get(`${game.kind}/formats`)]);
  const error = errorLine(leaving);
  const sheet = prizeSheet(`${game.kind}/sheets`, update);
  const modes = modeChoice(["alone", "together", "apart"], mode);
  const text = (name, more) => h("input", { name, autocomplete: "off", ...more });
  const select = (name, options) =>
    h(
      "select",
      { name },
      options.map(([value, label]) => h("option", { value }, label)),
    );

  const format = select("format", [["", t("hostForm.ownPrizes")], ...formats.map(({ name }) => [name, displayName(name)])]);
  const banker = select(
    "banker",
    bankers.map(({ name }) => [name, displayName(name)]),
  );
  const draft = { banker: "human", ...recallDraft() };
  const keptOptions = draft.options ?? releasedOptions(draft);
  const options = new Map(bankers.map((each) => [each.name, bankerOptions(each, keptOptions[each.name] ?? {})]));
  const optionFields = h("div.sheet");
  const currency = text("currency", { list: "currencies" });
  const player = text("player", { maxlength: 100 });
  const seed = text("seed", { ...AS_TYPED, placeholder: t("hostForm.noSeed"), maxlength: 64 });
  const swap = h("input", { type: "checkbox", checked: true });
  const playOut = h("input", { type: "checkbox" });
  const playsOut = { alone: true, apart: false, ...draft.playsOut }; // One board for a whole room always does.
  const real = realDrawsChoice(t("realDrawsChoice.boxes"));
  const deadline = homeworkField();
  const bankerField = field(t("hostForm.banker"), banker, " ");
  const start = moveButton("", null, "gold.big");
  const offerIf = (control, wanted) => (control.closest("label").hidden = control.disabled = !wanted);

  const moreRules = h(
    "details",
    {},
    h("summary", {}, t("hostForm.moreRules")),
    h(
      "div.sheet",
      {},
      field(t("hostForm.rounds"), text("rounds", { placeholder: t("hostForm.automaticRounds") }), t("hostForm.roundsHint")),
      field(t("hostForm.seed"), seed, t("hostForm.seedHint")),
      checkField(t("hostForm.offerSwap"), swap),
      checkField(t("hostForm.playOut"), playOut),
    ),
  );
  const settings = h(
    "div.panel",
    {},
    modes.element,
    real.element,
    deadline.element,
    h(
      "div.pair",
      {},
      field(t("hostForm.title"), text("title", { maxlength: 100 })),
      field(t("hostForm.player"), player),
      field(t("hostForm.currency"), currency),
    ),
    bankerField,
    optionFields,
    currencyList(),
    moreRules,
    error.element,
    start,
  );
  const element = form("form.host", submit, h("div.panel", {}, field(t("hostForm.board"), format), sheet.element), settings);

  function update() {
    sheet.element.hidden = Boolean(format.value);
    if (isCurrencyOld && !format.value && sheet.reading().currency) currency.value = "";
    currency.placeholder = formats.find(({ name }) => name === format.value)?.currency ?? sheet.reading().currency ?? "USD";
    const code = currencyCode(currency.value, currency.placeholder);
    sheet.update(/^[A-Z]{3}$/.test(code) ? code : currency.placeholder);

    const { name, description } = bankers[banker.selectedIndex];
    setText(
      bankerField.querySelector("small"),
      has(`bankerDescriptions.${name}`) ? t(`bankerDescriptions.${name}`) : description,
    );
    redraw(optionFields, name, () => options.get(name).elements);
    optionFields.hidden = !optionFields.hasChildNodes();
    offerIf(player, modes.chosen() === "alone");
    offerIf(seed, modes.chosen() !== "apart" && real.draws() === "server");
    offerIf(playOut, modes.chosen() in playsOut);
    playOut.checked = Boolean(playsOut[modes.chosen()]);
    deadline.offerIf(modes.chosen() === "apart" && real.draws() === "server");
    setText(start, modes.chosen() === "alone" ? t("hostForm.startShow") : t("hostForm.openRoom"));
  }

  async function submit() {
    holdControls("reading", true);
    if (!format.value) await sheet.read();
    holdControls("reading", false);
    const trimmed = [...new FormData(element)].map(([name, value]) => [name, value.trim()]);
    const { mode, ...typed } = Object.fromEntries(trimmed.filter(([, value]) => value));
    const chosenOptions = options.get(banker.value).read();
    const { fields: homework, problem } = deadline.read();
    const needsBanker = homework.ends_at && banker.value === "human" && t("homework.needsBuiltInBanker");
    const fault = (!format.value && sheet.fault()) || chosenOptions.fault || problem || needsBanker;
    if (fault) return error.report(fault);
    const fields = {
      ...typed,
      prizes: format.value ? null : sheet.reading().prizes,
      currency: currencyCode(currency.value, currency.placeholder),
      rounds: typed.rounds?.split(/[\s,;]+/).filter(Boolean),
      banker_options: chosenOptions.values,
      swap: swap.checked,
      play_out: playOut.checked,
      final_reveal: true,
      draws: real.draws(),
    };
    create(game, mode === "alone" ? "games" : "rooms", mode === "alone" ? fields : { ...fields, mode, ...homework }, error.report);
  }

  for (const name of KEPT) element.elements[name].value = draft[name] ?? "";
  for (const menu of [format, banker]) menu.selectedIndex = Math.max(0, menu.selectedIndex); // The server may have lost a plug-in.
  swap.checked = draft.swap ?? true;
  moreRules.open = Boolean(draft.rounds) || !swap.checked || !playsOut.alone || playsOut.apart; // A changed rule stays in view.
  element.addEventListener("input", ({ target }) => {
    if (target === currency) isCurrencyOld = false;
    if (target === format && isCurrencyOld) currency.value = "";
    if (target === playOut) playsOut[modes.chosen()] = playOut.checked;
    if (moreRules.contains(target)) moreRules.open = true; // A change of language fills the fields in again.
    rememberDraft({
      ...Object.fromEntries(KEPT.map((name) => [name, element.elements[name].value])),
      options: Object.fromEntries([...options].map(([name, fields]) => [name, fields.typed()])),
      swap: swap.checked,
      playsOut,
    });
    update();
  });
  update();
  sheet.read();
  const heading = h("h1.hero", {}, rich("hostForm.heading", { highlight: h("span", {}, t("hostForm.headingHighlight")) }));
  return [topBar(), h("main.page", {}, heading, localhostWarning(), element)];
}

/** A draft that a release stored has one banker's options, as JSON that may be half typed. */
function releasedOptions({ banker, banker_options }) {
  try {
    return { [banker]: JSON.parse(banker_options) };
  } catch {
    return {};
  }
}
