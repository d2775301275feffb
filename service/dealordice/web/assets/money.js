// Writes amounts as the server's sentences do, and reads them as people type them.

const SYMBOLS = { USD: "$", GBP: "£", EUR: "€", JPY: "¥", INR: "₹" };
const MARK = `[${Object.values(SYMBOLS).join("")}]|${Object.keys(SYMBOLS).join("|")}`;
const NUMBER_LIKE = new RegExp(`^([-−(]?)\\s*(${MARK})?\\s*(-?[\\d.,' ]*\\d[.,]?)\\s*(${MARK}|p)?\\)?$`, "i");

export const CURRENCIES = Object.keys(SYMBOLS);

export function money(amount, currency = "USD") {
  const decimals = Number.isInteger(amount) ? 0 : 2;
  const digits = Math.abs(amount).toLocaleString("en-US", { minimumFractionDigits: decimals });
  return `${amount < 0 ? "−" : ""}${SYMBOLS[currency] ?? `${currency} `}${digits}`;
}

export function shortMoney(amount, currency = "USD") {
  return (SYMBOLS[currency] ?? "") + amount.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 });
}

export function prizeName({ amount, label }, currency) {
  return label || money(amount, currency);
}

export function percent(share, decimals = 0) {
  return `${(share * 100).toFixed(decimals)}%`;
}

/** Gives {amount, currency}; or {problem} for a number that is unsafe to read; or null for other text. */
export function readAmount(text) {
  const [, sign, before, digits, after] = NUMBER_LIKE.exec(text.trim()) ?? [];
  if (!digits) return null;
  if (sign || digits.startsWith("-")) return { problem: `"${text}" is negative.` };
  if (/^\d{1,3}\.\d{3}$/.test(digits)) {
    return { problem: `"${text}" could mean thousands or decimals. Write ${Number(digits.replace(".", ""))} or ${Number(digits).toFixed(2)}.` };
  }
  if (!/^([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d\d?)?$/.test(digits)) {
    return { problem: `"${text}" is not clear. Use commas for thousands and a point for cents, as in 1,250.50.` };
  }
  const amount = Number(digits.replaceAll(",", ""));
  const mark = (before ?? after)?.toUpperCase();
  if (mark === "P") return { amount: amount / 100, currency: "GBP" };
  return { amount, currency: CURRENCIES.find((code) => code === mark || SYMBOLS[code] === mark) };
}
