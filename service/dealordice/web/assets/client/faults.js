// @ts-check
// The faults of a 422, as the name of a field and what to do about it.

/** @import { Fault } from "api" */

import { current } from "../i18n/language.js";
import { has, t } from "../i18n/translate.js";

/** @param {Fault[]} faults */
export function describeFaults([first, ...others]) {
  const place = placeOf(first.pointer);
  const advice = fieldAdviceFor(first) || adviceFor(first) || first.detail;
  const field = place.charAt(0).toLocaleUpperCase(current.locale) + place.slice(1);
  const sentence = field ? t("faults.inField", { field, advice }) : advice;
  return others.length ? t("faults.andMore", { sentence, count: others.length }) : sentence;
}

/**
 * "/prizes/1/label" is "prize 2, label".
 * @param {string} pointer
 */
function placeOf(pointer) {
  const names = [...pointer.matchAll(/\/([^/]*)(?:\/(\d+)(?=\/|$))?/g)].map(([, name, index]) =>
    index ? itemName(name, Number(index) + 1) : fieldName(name),
  );
  return names.length ? names.reduce((outer, inner) => t("faults.fieldWithin", { outer, inner })) : "";
}

/** @param {string} name A banker's own options are in no catalogue. */
function fieldName(name) {
  return has(`faultFields.${name}`) ? t(`faultFields.${name}`) : name.replaceAll("_", " ");
}

/**
 * @param {string} list
 * @param {number} number
 */
function itemName(list, number) {
  return has(`faultItems.${list}`) ? t(`faultItems.${list}`, { number }) : `${fieldName(list)} ${number}`;
}

/**
 * Some fields have a rule of their own, which the code alone does not explain.
 * @param {Fault} fault
 */
function fieldAdviceFor({ pointer, code, minimum, maximum }) {
  const key = `${pointer.slice(1)}.${code}`;
  return has(`fieldAdvice.${key}`) && t(`fieldAdvice.${key}`, { limit: minimum ?? maximum ?? "" });
}

/**
 * Gives nothing for `invalid`, or where the code says too little. Only the server's own sentence then has the cause.
 * @param {Fault} fault
 */
function adviceFor(fault) {
  const { code, expected, minimum, maximum, decimals, character, choices } = fault;
  switch (code) {
    case "missing":
      return t("faults.missing");
    case "unknown_field":
      return t("faults.unknownField");
    case "repeated":
      return t("faults.repeated");
    case "not_allowed":
      return t("faults.notAllowed");
    case "wrong_type":
      return rangeFor(fault) || (has(`expectedTypes.${expected}`) && t(`expectedTypes.${expected}`));
    case "out_of_range":
      return rangeFor(fault);
    case "too_precise":
      return decimals ? t("faults.tooPrecise", { count: decimals }) : t("expectedTypes.integer");
    case "too_long":
      return maximum !== undefined && t("faults.tooLong", { count: maximum });
    case "too_many":
      return maximum !== undefined && t("faults.tooMany", { maximum });
    case "too_few":
      return minimum !== undefined && t("faults.tooFew", { minimum });
    case "bad_character":
      return character && t("faults.badCharacter", { character });
    case "unknown_choice":
      return choices && t("faults.unknownChoice", { choices: oneOf(choices) });
  }
}

/** @param {Fault} fault */
function rangeFor({ expected, minimum, maximum }) {
  const isWhole = expected === "integer";
  if (minimum !== undefined && maximum !== undefined) {
    const bounds = { minimum, maximum };
    return isWhole ? t("faults.wholeNumberBetween", bounds) : t("faults.numberBetween", bounds);
  }
  if (minimum !== undefined)
    return isWhole ? t("faults.wholeNumberAtLeast", { minimum }) : t("faults.numberAtLeast", { minimum });
  if (maximum !== undefined)
    return isWhole ? t("faults.wholeNumberAtMost", { maximum }) : t("faults.numberAtMost", { maximum });
  return "";
}

/** @param {string[]} choices */
function oneOf(choices) {
  return new Intl.ListFormat(current.locale, { type: "disjunction" }).format(choices);
}
