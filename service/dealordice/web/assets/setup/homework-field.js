// @ts-check
// The deadline that makes a room of a game each into homework. The host's forms share what was typed.

import { t } from "../i18n/translate.js";
import { deadlineField } from "../rooms/deadline.js";
import { drafted } from "./draft.js";

export function homeworkField() {
  const { element, input, read } = deadlineField(t("homework.deadlineLabel"));
  drafted("deadline", input);
  if (read().problem) input.value = ""; // It was for homework that is over.
  return {
    element,
    /** @param {boolean} wanted */
    offerIf: (wanted) => void (element.hidden = input.disabled = !wanted),
    /** @type {typeof read} */
    read: () => (input.disabled ? {} : read()),
  };
}
