// Reads a board as it is pasted from a spreadsheet or typed. Whatever is unclear is named, never guessed.

import { readAmount } from "../money.js";

const HEADING = /^(prizes?|amounts?|values?|worth|price|cost|cash|money|labels?|names?|descriptions?|items?)\b/i;
const SUM = /^(grand |sub)?(total|sum)\b/i;
const MARKED_AMOUNT = /-?[$£€¥₹] ?-?\d(?:[\d.,]*\d)?/g;

/** Gives the rows that are not blank, each {line, text} with `prize`, `skipped` or `problem`. */
export function readBoard(text) {
  const rows = splitRows(text.replace(/[\u00a0\u202f]/g, " ").replace(/[\ufeff\u200b]/g, ""));
  const read = rows.map(({ line, cells }) => ({ line, text: cells.join(" | "), ...readRow(cells) }));

  // Rows above the first amount are a heading only if one of them says so. Else they are prizes with no amount.
  const firstAmount = read.findIndex((row) => !row.lacksAmount);
  const above = rows.slice(0, firstAmount < 0 ? rows.length : firstAmount);
  const heading = above.findIndex(({ cells }) => cells.filter((cell) => HEADING.test(cell)).length >= Math.min(2, cells.length));
  for (const row of read.slice(0, heading + 1)) Object.assign(row, { skipped: true, problem: undefined });

  const currency = read.find((row) => row.currency)?.currency;
  for (const row of read.filter((row) => row.currency && row.currency !== currency)) {
    Object.assign(row, { prize: undefined, problem: `This is in ${row.currency}, but an earlier row is in ${currency}.` });
  }
  return { rows: read, currency };
}

/** Cells end at tabs if there are any, else at semicolons, else at commas that are not inside a number. */
function splitRows(text) {
  const separator = text.includes("\t") ? "\\t" : text.includes(";") ? ";" : "(?<!\\d),|,(?!\\d)";
  const boundary = `${separator}|\\r\\n?|\\n|$`;
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|(.*?))(${boundary})`, "sy");
  const rows = [{ line: 1, cells: [] }];
  while (cell.lastIndex < text.length) {
    const [, quoted, bare, end] = cell.exec(text);
    const value = (quoted?.replaceAll('""', '"') ?? bare).replace(/\s+/g, " ").trim();
    if (value) rows.at(-1).cells.push(value);
    if (/[\r\n]/.test(end)) rows.push({ line: rows.length + 1, cells: [] });
  }
  return rows.filter(({ cells }) => cells.length > 0);
}

function readRow(given) {
  const cells = given.some(readAmount) ? given : given.flatMap(splitOffAmount);
  const amounts = cells.map(readAmount).filter(Boolean);
  const label = cells.filter((cell) => !readAmount(cell)).join(", ");
  if (amounts.length === 0) {
    return { lacksAmount: true, problem: 'No amount was found. Give it its own column, or a sign: "$5 A cake".' };
  }
  if (amounts.length > 1) return { problem: "There is more than one number. Give each prize a row, with just its amount and label." };
  const [{ amount, currency, problem }] = amounts;
  if (problem) return { problem };
  if (SUM.test(label)) return { problem: "This looks like a total, not a prize. Remove the row, or rename it." };
  return { prize: { amount, label: label || null }, currency };
}

/** In running text only a currency sign marks an amount, since "2 tickets" is no amount. */
function splitOffAmount(cell) {
  const amounts = cell.match(MARKED_AMOUNT) ?? [];
  if (amounts.length !== 1) return amounts.length ? amounts : [cell];
  const [before, after] = cell.split(amounts[0]);
  // "$5k", "$1 million" and "$1 000" are not $5 or $1 with a label.
  if (/^(\w| ?(\d{3}|k|m|thousand|million|billion|grand)\b)/i.test(after)) return [cell];
  const label = `${before} ${after}`.replace(/\(\s*\)/, "").replace(/\s+/g, " ").replace(/^[\s:–—-]+|[\s:–—-]+$/g, "");
  return [amounts[0], label].filter(Boolean);
}
