// @ts-check
// Helps a host to name a currency.

import { h } from "../ui/dom.js";
import { CURRENCIES } from "../ui/money.js";

/**
 * The suggestions for an input with `list="currencies"`.
 * @returns {HTMLElement}
 */
export function currencyList() {
  const options = CURRENCIES.map((code) => h("option", { value: code }));
  return h("datalist", { id: "currencies" }, options);
}

/**
 * The code for what was typed, such as GBP for "£" or "gbp". Anything else is left for the server to refuse.
 * @param {string} typed
 * @param {string} usual It is meant if nothing is typed, or a sign that it shares with others, such as "$".
 * @returns {string}
 */
export function currencyCode(typed, usual) {
  const text = typed.trim().normalize("NFKC").toUpperCase();
  return [usual, ...CURRENCIES].find((code) => signOf(code) === text) ?? (text || usual);
}

/** @param {string} currency */
function signOf(currency) {
  const format = new Intl.NumberFormat("en", {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
  });
  return format.formatToParts(0).find(({ type }) => type === "currency")?.value;
}
