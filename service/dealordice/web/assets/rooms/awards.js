// @ts-check
// Who won what, for whoever hands out the prizes.
/** @import { StandingsRow } from "api" */
import { t } from "../i18n/translate.js";
import { h, panel } from "../ui/dom.js";
import { nameOf } from "./common.js";

/**
 * Nothing unless someone won a prize that has a name.
 * @param {StandingsRow[]} rows
 */
export function awardsPanel(rows) {
  const won = rows
    .filter(({ label }) => label)
    .map((seat) => h("tr", {}, h("td"), h("td", {}, nameOf(seat)), h("td.prize", {}, seat.label)));
  return won.length > 0 && panel(t("roomResults.whoWonWhat"), h("table.standings", {}, h("tbody", {}, won)));
}
