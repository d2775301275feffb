// @ts-check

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
