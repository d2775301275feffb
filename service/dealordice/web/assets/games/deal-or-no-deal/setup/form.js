// @ts-check
// The cases' part of a host's form: the board, the banker and the other rules. It keeps what was last typed.
/** @import { BankerList, FormatList } from "api" */
/** @import { RoomFields } from "../../../setup/room-fields.js" */
/** @import { Setup } from "../../../setup/setup-file.js" */
/** @import { FormFields, Game } from "../../game.js" */
import { get } from "../../../client/api.js";
import { t } from "../../../i18n/translate.js";
import { currencyCode } from "../../../setup/currencies.js";
import { drafted, recallDraft, rememberDraft } from "../../../setup/draft.js";
import { fits, isFlag, isListOf, isObject, isOneOf, isText } from "../../../setup/setup-file.js";
import { prizeSheet } from "../../../sheets/prize-sheet.js";
import { AS_TYPED, checkField, field, h } from "../../../ui/dom.js";
import { displayName } from "../../../ui/frame.js";
import { bankerChoice } from "./banker-choice.js";

const OWN_PRIZES = "";
const PRIZE = {
  amount: Number.isFinite,
  label: isText,
  stock: (/** @type {any} */ n) => Number.isInteger(n) && n > 0,
};

// A currency that was kept from an earlier visit belongs to that visit's board, and must not overrule another's.
let isCurrencyOld = true;
addEventListener("hashchange", () => (isCurrencyOld = true));

export const realDraws = () => t("realDrawsChoice.boxes");

/**
 * @param {Game} game
 * @param {RoomFields} room
 * @returns {Promise<FormFields>}
 */
export async function fetchFields({ kind }, room) {
  /** @type {[BankerList, FormatList]} */
  const [{ items: bankers }, { items: formats }] = await Promise.all([
    get(`${kind}/bankers`),
    get(`${kind}/formats`),
  ]);
  const names = formats.map(({ name }) => name);
  const format = h(
    "select",
    { name: "format", oninput: () => isCurrencyOld && (currency.value = "") },
    h("option", { value: OWN_PRIZES }, t("hostForm.ownPrizes")),
    names.map((value) => h("option", { value }, displayName(value))),
  );
  drafted("format", format);
  format.selectedIndex = Math.max(0, format.selectedIndex);
  const sheet = prizeSheet(`${kind}/sheets`, update);
  const banker = bankerChoice(bankers);
  /** @type {(name: string, more: object) => HTMLInputElement} */
  const text = (name, more) => h("input", { name, autocomplete: "off", ...more });
  const currency = drafted(
    "currency",
    text("currency", { list: "currencies", oninput: () => (isCurrencyOld = false) }),
  );
  const player = text("player", { maxlength: 100 });
  const rules = moreRules(room);
  /** What a set-up has that the form does not show. @type {Setup} */
  let carried = {};

  const hasOwnPrizes = () => format.value === OWN_PRIZES;
  const code = () => currencyCode(currency.value, currency.placeholder);

  function update() {
    sheet.element.hidden = !hasOwnPrizes();
    if (isCurrencyOld && hasOwnPrizes() && sheet.reading().currency) currency.value = "";
    currency.placeholder =
      formats.find(({ name }) => name === format.value)?.currency ?? sheet.reading().currency ?? "USD";
    const stock = room.mode() !== "apart" ? "none" : room.isHomework() ? "unlimited" : "one";
    sheet.update(/^[A-Z]{3}$/.test(code()) ? code() : currency.placeholder, stock);
    offerIf(player, room.mode() === "alone");
    rules.update();
  }

  /** @param {Setup} setup */
  function fill(setup) {
    format.value = setup.prizes ? OWN_PRIZES : (setup.format ?? names[0]);
    if (setup.prizes) sheet.load(setup.prizes);
    currency.value = setup.currency ?? "";
    isCurrencyOld = false;
    banker.fill(setup.banker ?? "average", setup.banker_options ?? {});
    rules.fill(setup);
    carried = { format: setup.prizes && setup.format, yardstick: setup.yardstick };
  }

  async function read() {
    if (hasOwnPrizes()) await sheet.read();
    const { name, values, fault } = banker.read();
    const needsBanker = room.isHomework() && name === "human" && t("homework.needsBuiltInBanker");
    const fields = {
      format: format.value || carried.format,
      prizes: hasOwnPrizes() ? sheet.prizes() : null,
      currency: code(),
      banker: name,
      banker_options: values,
      ...rules.read(),
      ...(room.mode() === "alone"
        ? { player: player.value.trim() || null }
        : { yardstick: carried.yardstick }),
    };
    return { fields, problem: (hasOwnPrizes() && sheet.fault()) || fault || needsBanker || undefined };
  }

  const pair = h(
    "div.pair",
    {},
    field(t("hostForm.player"), player),
    field(t("hostForm.currency"), currency),
  );
  sheet.read();
  return {
    heading: t("hostForm.headingHighlight"),
    board: [field(t("hostForm.board"), format), sheet.element],
    settings: [pair, banker.element, rules.element],
    shape: {
      format: isOneOf([...names, "custom"]),
      prizes: isListOf((prize) => Number.isFinite(prize) || fits(PRIZE, "amount")(prize)),
      rounds: isListOf(Number.isInteger),
      banker: isOneOf(bankers.map(({ name }) => name)),
      banker_options: isObject,
      currency: isText,
      swap: isFlag,
      play_out: isFlag,
      final_reveal: isFlag,
      yardstick: fits({ risk_aversion: Number.isFinite, wealth: Number.isFinite }),
    },
    update,
    fill,
    read,
  };
}

/** @param {RoomFields} room */
function moreRules(room) {
  const draft = recallDraft();
  const rounds = drafted(
    "rounds",
    h("input", { name: "rounds", autocomplete: "off", placeholder: t("hostForm.automaticRounds") }),
  );
  // The seed is not kept, since it would deal the same cases again.
  const seed = h("input", { name: "seed", ...AS_TYPED, placeholder: t("hostForm.noSeed"), maxlength: 64 });
  const swap = h("input", { type: "checkbox", checked: draft.swap ?? true });
  const playOut = h("input", { type: "checkbox", oninput: () => (playsOut[room.mode()] = playOut.checked) });
  /** By mode. One board for a whole room always does. @type {Record<string, boolean>} */
  const playsOut = { alone: true, apart: false, ...draft.playsOut };
  const element = h(
    "details",
    { oninput },
    h("summary", {}, t("hostForm.moreRules")),
    h(
      "div.sheet",
      {},
      field(t("hostForm.rounds"), rounds, t("hostForm.roundsHint")),
      field(t("hostForm.seed"), seed, t("hostForm.seedHint")),
      checkField(t("hostForm.offerSwap"), swap),
      checkField(t("hostForm.playOut"), playOut),
    ),
  );

  function oninput() {
    element.open = true; // A change of language fills the fields in again.
    rememberDraft({ swap: swap.checked, playsOut });
  }

  function showChanges() {
    element.open = Boolean(rounds.value) || !swap.checked || !playsOut.alone || playsOut.apart;
  }

  showChanges();
  return {
    element,
    update() {
      offerIf(seed, room.mode() !== "apart" && room.draws() === "server");
      offerIf(playOut, room.mode() in playsOut);
      playOut.checked = Boolean(playsOut[room.mode()]);
    },
    /** @param {Setup} setup */
    fill(setup) {
      rounds.value = setup.rounds?.join(" ") ?? "";
      swap.checked = setup.swap ?? true;
      playsOut.apart = Boolean(setup.play_out);
      showChanges();
    },
    read: () => ({
      rounds: rounds.value.match(/[^\s,;]+/g),
      seed: (!seed.disabled && seed.value.trim()) || null,
      swap: swap.checked,
      play_out: playOut.checked,
      final_reveal: true,
    }),
  };
}

/**
 * @param {HTMLInputElement} control
 * @param {boolean} isWanted
 */
function offerIf(control, isWanted) {
  control.disabled = !isWanted;
  control.closest("label")?.toggleAttribute("hidden", !isWanted);
}
