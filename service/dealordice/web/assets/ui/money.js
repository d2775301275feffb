// Writes amounts as the server's sentences do, and reads them as people type them.

import { h } from "./dom.js";

const SYMBOLS = { USD: "$", GBP: "£", EUR: "€", JPY: "¥", INR: "₹" };
const TYPED = /^(?<units>\d*|[1-9]\d{0,2}(?<group>[,. '’])(\d{2,3}\k<group>)*\d{3})((?<point>[.,])(?<cents>\d\d?))?$/;

export const CURRENCIES = Object.keys(SYMBOLS);

export function money(amount, currency = "USD") {
  const decimals = Number.isInteger(amount) ? 0 : 2;
  const digits = Math.abs(amount).toLocaleString("en-US", { minimumFractionDigits: decimals });
  return `${amount < 0 ? "−" : ""}${SYMBOLS[currency] ?? `${currency}\u00a0`}${digits}`;
}

export function shortMoney(amount, currency = "USD") {
  return (SYMBOLS[currency] ?? "") + amount.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 });
}

/** An amount that never breaks. Style sheets shrink it to fit by its --letters. */
export function amount(value, currency) {
  const text = money(value, currency);
  return h("span.amount", { "--letters": text.length }, text);
}

/** Keeps a currency's code with its number, in one of the server's sentences. */
export function unbroken(sentence) {
  return sentence.replace(/\b([A-Z]{3}) (?=\d)/g, "$1\u00a0");
}

export function percent(share, decimals = 0) {
  return `${(share * 100).toFixed(decimals)}%`;
}

/** Gives {amount} for text with one reading, such as 12,50 or $1,250, and otherwise {problem}. */
export function readAmount(typed, currency) {
  const text = typed
    .toUpperCase()
    .replace(currency, "")
    .replace(SYMBOLS[currency] ?? "", "")
    .replace(/\s+/g, " ")
    .trim();
  const { units, group, point, cents = "0" } = (text && TYPED.exec(text)?.groups) || {};
  if (units === undefined || (group && group === point)) return { problem: "Type an amount in digits, such as 2500 or 12.50." };
  const digits = units.replace(/\D/g, "");
  if (/^\d+\.\d{3}$/.test(text))
    return { problem: `"${text}" could mean thousands or decimals. Write ${digits}, or at most two decimals.` };
  return { amount: Number(`${digits}.${cents}`) };
}
