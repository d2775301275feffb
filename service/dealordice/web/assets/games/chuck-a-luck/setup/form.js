// @ts-check
// The dice's part of a host's form: the table, and the money.
/** @import { TableEntry } from "api" */
/** @import { RoomFields } from "../../../setup/room-fields.js" */
/** @import { FormFields, Game } from "../../game.js" */
import { get } from "../../../client/api.js";
import { t } from "../../../i18n/translate.js";
import { isOneOf, isText } from "../../../setup/setup-file.js";
import { field, h, setText } from "../../../ui/dom.js";
import { describeTable, moneyFields } from "./lobby.js";

export const realDraws = () => t("realDrawsChoice.dice");

/**
 * @param {Game} game
 * @param {RoomFields} room
 * @returns {Promise<FormFields>}
 */
export async function fetchFields({ kind }, room) {
  /** @type {TableEntry[]} */
  const tables = (await get(`${kind}/tables`)).items;
  const described = tables.map(describeTable);
  const choices = tables.map(({ name }, place) => h("option", { value: name }, described[place].name));
  const table = h("select", { name: "table" }, choices);
  const tableField = field(t("diceForm.table"), table, " ");
  const money = moneyFields();
  /** @type {number | undefined} */
  let rollLimit;
  return {
    heading: t("diceForm.heading"),
    board: [tableField, money.element],
    settings: null,
    shape: {
      table: isOneOf(tables.map(({ name }) => name)),
      balance: Number.isInteger,
      currency: isText,
      roll_limit: Number.isInteger,
    },
    update: () => setText(tableField.lastChild, described[table.selectedIndex].description),
    fill(setup) {
      table.value = setup.table ?? tables[0].name;
      money.fill(setup);
      rollLimit = setup.roll_limit;
    },
    read: async () => ({
      fields: {
        table: table.value,
        ...money.read(),
        ...(room.mode() !== "alone" && { roll_limit: rollLimit }),
      },
    }),
  };
}
