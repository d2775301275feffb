// @ts-check
// A preview of a sheet's columns, in which a teacher says which is which.
/** @import { QuestionSheet } from "api" */
/** @import { Choice } from "./question-sheet.js" */
import { t } from "../../../i18n/translate.js";
import { button, checkField, field, h } from "../../../ui/dom.js";

const USES = ["text", "choice", "right", "correct", "explanation", "seconds"];
const READINGS = ["text", "position", "letter"];

/**
 * It starts open where the reader has a question, or has been given an answer.
 * @param {QuestionSheet} sheet
 * @param {Choice} choice
 * @param {(change: Choice) => void} choose
 */
export function columnTable({ columns, problems, right_is, has_heading }, choice, choose) {
  if (!columns.length) return null;
  const menus = columns.map(({ heading, use }, place) => {
    const options = USES.map((value) =>
      h("option", { value, selected: value === use }, t(`quizColumns.uses.${value}`)),
    );
    const marks = {
      "aria-label": heading ?? t("prizeSheet.columns.unnamed", { number: place + 1 }),
      onchange,
    };
    return h("select", marks, h("option", { value: "" }, t("quizColumns.unused")), options);
  });
  const readings = READINGS.map((value) =>
    h("option", { value, selected: value === right_is }, t(`quizColumns.readings.${value}`)),
  );
  const reading = h(
    "select",
    { onchange: () => choose({ right_is: reading.value || null }) },
    h("option", { value: "" }, t("prizeSheet.columns.notChosen")),
    readings,
  );
  const heading = h("input", {
    type: "checkbox",
    checked: has_heading,
    onchange: () => choose({ has_heading: heading.checked }),
  });

  function onchange() {
    choose({ columns: menus.map(({ value }) => value || null) });
  }

  const shown = columns.map(({ heading: name, cells }, place) =>
    h(
      "div.column",
      { hidden: !name && !cells.length },
      h("div.field", {}, menus[place]),
      h("strong", {}, name),
      cells.map((cell) => h("small", { dir: "auto" }, cell)),
    ),
  );
  const isAsked =
    problems.some(({ answers }) => answers.length) || Boolean(choice.columns || choice.right_is);
  return h(
    "details",
    { open: isAsked },
    h("summary", {}, t("prizeSheet.columns.choose")),
    h(
      "div.sheet",
      {},
      h("div.columns-row", {}, shown),
      columns.some(({ use }) => use === "right") && field(t("quizColumns.rightIs"), reading),
      checkField(t("quizColumns.hasHeading"), heading),
      problems.some(({ code }) => code === "unknown_layout") &&
        h("div.sheet-actions", {}, button(t("quizColumns.confirm"), onchange, "gold")),
    ),
  );
}
