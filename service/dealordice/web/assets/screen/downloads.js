// @ts-check
// A finished room's charts and downloads, in a dialog, so that the podium has the screen to itself.

/** @import { Room } from "../client/views.js" */
/** @import { Screen } from "../games/game.js" */

import { url } from "../client/api.js";
import { pathOf } from "../client/views.js";
import { t } from "../i18n/translate.js";
import { openDialog } from "../ui/dialogs.js";
import { downloadLink, h } from "../ui/dom.js";

/**
 * @param {Room} room
 * @param {Screen} screen
 */
export function openDownloads(room, { charts }) {
  const path = pathOf(room);
  const workbook = downloadLink(t("roomResults.resultsForExcel"), url(`${path}/results.xlsx`), "gold");
  const transcript = downloadLink(t("roomResults.transcript"), url(`${path}/transcript`), "plain");
  const links = h("div.row", {}, workbook, transcript);
  const dialog = openDialog(t("roomResults.chartsAndDownloads"), charts?.(room, links, workbook) ?? links);
  dialog.element.classList.toggle("charts", Boolean(charts));
}
