// @ts-check
// Lets a host say which column of a sheet has the amounts, and which make the labels.

/** @import { Sheet, SheetColumn, SheetRequest } from "api" */
/** @typedef {Omit<SheetRequest, "text" | "file" | "locale">} Choice */

import { t } from "../i18n/translate.js";
import { field, h, redraw } from "../ui/dom.js";

const ALL = "all";
const LONGEST_SAMPLE = 40;

/**
 * Whether choosing a column may mend the sheet.
 * @param {Sheet} sheet
 * @returns {boolean}
 */
export function needsChoice({ problems }) {
  return problems.some(({ answers }) => answers.includes("amount_column"));
}

/**
 * Its controls have no names, so that the form around it does not send them.
 * @param {(choice: Choice) => void} onChoice is given the part of the choice that changed.
 * @returns {{ element: HTMLElement, update: (sheet: Sheet, choice: Choice, hasStock: boolean) => void }}
 */
export function columnChooser(onChoice) {
  const amounts = /** @type {HTMLSelectElement} */ (h("select"));
  const labels = /** @type {HTMLFieldSetElement} */ (h("fieldset.modes"));
  const stock = h("select", { onchange: () => onChoice({ stock_column: Number(stock.value) || null }) });
  const stockField = field(t("prizeSheet.columns.stockIsIn"), stock);
  const controls = h(
    "div.sheet",
    {},
    field(t("prizeSheet.columns.amountsAreIn"), amounts),
    stockField,
    labels,
  );
  const element = /** @type {HTMLDetailsElement} */ (
    h("details", { hidden: true }, h("summary", {}, t("prizeSheet.columns.choose")), controls)
  );
  const boxes = () => [...labels.querySelectorAll("input")];

  amounts.addEventListener("change", () => {
    onChoice({
      amount_column: Number(amounts.value) || null,
      all_columns: amounts.value === ALL,
      label_columns: null,
    });
  });
  labels.addEventListener("change", () => {
    onChoice({ label_columns: boxes().flatMap((box) => (box.checked ? [Number(box.value)] : [])) });
  });

  /** @type {(sheet: Sheet, choice: Choice, hasStock: boolean) => void} */
  function update(sheet, choice, hasStock) {
    const filled = sheet.columns
      .map((column, place) => ({ number: place + 1, name: nameOf(column, place), sample: sampleOf(column) }))
      .filter(({ sample }) => sample);
    element.hidden = filled.length < 2 && !needsChoice(sheet) && !choice.amount_column;
    if (needsChoice(sheet)) element.open = true;

    const options = () => [
      h("option", { value: "" }, t("prizeSheet.columns.notChosen")),
      filled.map(({ number, name, sample }) =>
        h("option", { value: number }, t("prizeSheet.columns.withSample", { column: name, sample })),
      ),
    ];
    redraw(amounts, filled, () => [
      options(),
      filled.length > 1 && h("option", { value: ALL }, t("prizeSheet.columns.all")),
    ]);
    redraw(stock, filled, options);
    stock.value = choice.stock_column ?? "";
    stockField.hidden = !hasStock;
    redraw(labels, filled, () => [
      h("legend", {}, t("prizeSheet.columns.labelsAreIn")),
      filled.map(({ number, name, sample }) =>
        h(
          "label.check",
          {},
          h("input", { type: "checkbox", value: number }),
          h("span", {}, name, h("small", {}, sample)),
        ),
      ),
    ]);

    const used = sheet.columns.flatMap(({ use }, place) => (use === "amount" ? [place + 1] : []));
    amounts.value = String(choice.amount_column ?? (used.length > 1 ? ALL : (used[0] ?? "")));
    for (const box of boxes()) {
      const use = sheet.columns[Number(box.value) - 1]?.use;
      box.checked = use === "label";
      box.disabled = use === "amount" || use === "stock";
    }
  }

  return { element, update };
}

/** @type {(column: SheetColumn, place: number) => string} */
function nameOf({ heading }, place) {
  return heading ?? t("prizeSheet.columns.unnamed", { number: place + 1 });
}

/** @type {(column: SheetColumn) => string} */
function sampleOf({ cells }) {
  const letters = [...cells.join(" · ")];
  return letters.slice(0, LONGEST_SAMPLE).join("") + (letters.length > LONGEST_SAMPLE ? "…" : "");
}
