// @ts-check
// A label in which only the elements are seen, such as a die, while a screen reader hears the whole sentence.

import { h } from "./dom.js";

/** @param {(string | Node)[]} sentence As `rich` gives it. */
export function withSpokenWords(sentence) {
  return sentence.map((part) =>
    typeof part === "string" ? part && h("span.spoken", {}, part.trim()) : part,
  );
}
