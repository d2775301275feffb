// @ts-check
// The formats and tables that the server lists, in the page's own words.

/** @import { FormatEntry, TableEntry } from "api" */

import { has, t } from "../i18n/translate.js";
import { DEAL, DICE, get } from "../live/api.js";
import { displayName } from "../ui/frame.js";
import { money, percent } from "../ui/money.js";

/**
 * @typedef {object} Variant A format or a table.
 * @property {string} name
 * @property {string} figure The top prize, or the house's edge.
 * @property {string} description
 * @property {Record<string, unknown>} fields What creates it.
 */

/** @returns {Promise<{formats: FormatEntry[], tables: TableEntry[]}>} */
export async function fetchCatalogue() {
  const [formats, tables] = await Promise.all([get(`${DEAL}/formats`), get(`${DICE}/tables`)]);
  return { formats: formats.items, tables: tables.items };
}

/** @type {(format: FormatEntry) => Variant} */
export function describeFormat({ name, description, prizes, currency }) {
  return {
    name: displayName(name),
    figure: money(Math.max(...prizes), currency),
    description: has(`formatDescriptions.${name}`) ? t(`formatDescriptions.${name}`) : description,
    fields: { format: name },
  };
}

/** @type {(table: TableEntry) => Variant} */
export function describeTable({ name, description, bets }) {
  const edge = percent(Math.min(...bets.map((bet) => bet.house_edge)), 2);
  return {
    name: displayName(name),
    figure: bets.length > 1 ? t("lobby.lowestHouseEdge", { edge }) : t("lobby.houseEdge", { edge }),
    description: has(`tableDescriptions.${name}`) ? t(`tableDescriptions.${name}`) : description,
    fields: { table: name },
  };
}
