// @ts-check
// Writes sentences from the catalogue, which has i18next's layout: nested keys, {{placeholders}} and plural suffixes.

/** @import { Catalogue } from "./language.js" */

import { ENGLISH, cataloguesIn, current, fetchFallback } from "./language.js";

/**
 * The sentence with that key. A `count` chooses its plural form, and with `ordinal: true` its ordinal form.
 * Numbers are written as the language writes them. Any other value goes in exactly as it is.
 * @param {string} key
 * @param {Record<string, string | number | boolean>} [values]
 */
export function t(key, values = {}) {
  return rich(key, values).join("");
}

/**
 * The same as a list of an element's children, so that a value may be an element.
 * @param {string} key
 * @param {Record<string, string | number | boolean | Node>} [values]
 */
export function rich(key, values = {}) {
  return template(key, values)
    .split(/\{\{(\w+)\}\}/)
    .map((part, place) => (place % 2 ? written(values[part]) : part));
}

/**
 * Whether there is such a sentence, for a key that is made from one of the API's codes or names.
 * @param {string} key
 */
export function has(key) {
  return [current.language, ENGLISH].some((language) => entry(language, key) !== undefined);
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} values
 */
function template(key, { count, ordinal }) {
  /** @param {string} language */
  function lookUp(language) {
    if (typeof count !== "number") return entry(language, key);
    const form = new Intl.PluralRules(language, { type: ordinal ? "ordinal" : "cardinal" }).select(count);
    return entry(language, `${key}${ordinal ? "_ordinal" : ""}_${form}`) ?? entry(language, key);
  }

  const found = lookUp(current.language) ?? lookUp(ENGLISH);
  if (found !== undefined) return found;
  if (current.language === ENGLISH) console.error(`The catalogue has no "${key}".`);
  fetchFallback();
  return "…";
}

/**
 * @param {string} language
 * @param {string} key
 */
function entry(language, key) {
  for (const catalogue of cataloguesIn(language)) {
    /** @type {Catalogue | string | undefined} */
    let found = catalogue;
    for (const name of key.split(".")) found = typeof found === "object" ? found[name] : undefined;
    if (typeof found === "string" && found) return found;
  }
  return undefined;
}

/** @param {string | number | boolean | Node} value */
function written(value) {
  if (typeof value === "number") return value.toLocaleString(current.locale);
  return value instanceof Node ? value : String(value);
}
