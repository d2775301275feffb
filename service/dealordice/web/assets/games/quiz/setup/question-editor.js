// @ts-check
// The dialog in which one question is written or mended.
import { t } from "../../../i18n/translate.js";
import { openQuestion } from "../../../ui/dialogs.js";
import { field, form, h, moveButton, setText } from "../../../ui/dom.js";

/**
 * @typedef {object} Question As the API takes it.
 * @property {string} text
 * @property {string[] | null} [choices]
 * @property {number[] | null} [right]
 * @property {string[] | null} [answers]
 * @property {string | null} [explanation]
 * @property {number | null} [seconds]
 */

const MOST_CHOICES = 6;

/**
 * @param {Question} question
 * @param {(mended: Question) => void} save
 */
export function editQuestion(question, save) {
  const text = h("textarea", { rows: 2, required: true, maxlength: 1000, dir: "auto" }, question.text);
  const rows = Array.from({ length: MOST_CHOICES }, (_, place) => {
    const values = { number: place + 1 };
    const words = h("input", {
      maxlength: 300,
      dir: "auto",
      value: question.choices?.[place],
      "aria-label": t("quizEditor.choice", values),
    });
    const checked = question.right?.includes(place + 1);
    const isRight = h("input", { type: "checkbox", checked, "aria-label": t("quizEditor.isRight", values) });
    return { words, isRight, element: h("div.check", {}, isRight, h("div.field", {}, words)) };
  });
  const answers = h("textarea", { rows: 2, dir: "auto" }, question.answers?.join("\n"));
  const explanation = h("textarea", { rows: 2, maxlength: 1000, dir: "auto" }, question.explanation);
  const error = h("p.error", { role: "alert" });

  function submit() {
    const filled = rows.filter(({ words }) => words.value.trim());
    const right = filled.flatMap(({ isRight }, place) => (isRight.checked ? [place + 1] : []));
    const typed = answers.value
      .split("\n")
      .map((/** @type {string} */ line) => line.trim())
      .filter(Boolean);
    if (filled.length && typed.length) return setText(error, t("quizEditor.notBoth"));
    if (filled.length === 1) return setText(error, t("questionProblems.too_few_choices"));
    if (filled.length && !right.length) return setText(error, t("quizEditor.tickOne"));
    dialog.close();
    save({
      text: text.value.trim(),
      ...(filled.length > 0 && { choices: filled.map(({ words }) => words.value.trim()), right }),
      ...(typed.length > 0 && { answers: typed }),
      explanation: explanation.value.trim() || null,
      seconds: question.seconds,
    });
  }

  const choices = h(
    "fieldset.modes.choice-rows",
    {},
    h("legend", {}, t("quizEditor.choices")),
    rows.map(({ element }) => element),
  );
  const dialog = openQuestion(
    t("quizEditor.heading"),
    form(
      "form.sheet",
      submit,
      field(t("quizEditor.heading"), text),
      choices,
      field(t("quizEditor.answers"), answers, t("quizEditor.answersHint")),
      field(t("quizEditor.explanation"), explanation),
      error,
      moveButton(t("quizEditor.save"), null, "gold"),
    ),
  );
}
