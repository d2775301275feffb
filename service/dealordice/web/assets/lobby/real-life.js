// @ts-check
// Lone games whose draws happen elsewhere, on television or on a table. One device enters them, and sees the odds.

/** @import { FormatEntry, TableEntry } from "api" */
/** @typedef {(fields: Record<string, unknown>) => void} Start */

import { t } from "../i18n/translate.js";
import { openQuestion } from "../ui/dialogs.js";
import { h, moveButton } from "../ui/dom.js";
import { displayName } from "../ui/frame.js";

const TELEVISION_BANKERS = ["us-tv", "uk-tv"];

/**
 * @param {FormatEntry[]} formats
 * @param {Start} start
 */
export function chooseEpisode(formats, start) {
  const shows = formats.filter(({ banker }) => TELEVISION_BANKERS.includes(banker));
  askWhich(t("episodeCard.whichShow"), shows, (format) =>
    start({ format, draws: "entered", banker: "human" }),
  );
}

/**
 * @param {TableEntry[]} tables
 * @param {Start} start
 */
export function chooseRealDiceTable(tables, start) {
  askWhich(t("realDiceCard.whichTable"), tables, (table) => start({ table, draws: "entered" }));
}

/**
 * @param {string} question
 * @param {{name: string}[]} entries
 * @param {(name: string) => void} chosen
 */
function askWhich(question, entries, chosen) {
  const buttons = entries.map(({ name }) =>
    moveButton(displayName(name), () => (dialog.close(), chosen(name))),
  );
  const dialog = openQuestion(question, h("div.row", {}, buttons));
}
