// @ts-check
// Says why a row of a sheet was not read.

/** @import { SheetProblem } from "api" */

import { has, t } from "../i18n/translate.js";

/** What a problem's `values` are, in their order. Other codes quote only a cell. @type {Record<string, string[]>} */
const VALUE_NAMES = {
  ambiguous_number: ["cell", "thousands", "decimals"],
  number_format: ["cell", "example"],
  second_currency: ["currency", "earlierCurrency"],
  too_many: ["most"],
};

/**
 * @param {SheetProblem} problem
 * @returns {string}
 */
export function sheetProblemInWords({ code, values, detail }) {
  if (!has(`sheetProblems.${code}`)) return detail;
  const names = VALUE_NAMES[code] ?? ["cell"];
  const named = Object.fromEntries(names.map((name, place) => [name, values[place]]));
  // Where two decimals cannot hold the number, the server suggests English words in place of one.
  if (code === "ambiguous_number" && !/^\d/.test(named.decimals))
    return t("prizeSheet.thousandsOrTooPrecise", named);
  return t(`sheetProblems.${code}`, named);
}
