// @ts-check
// Which language this screen speaks, and its catalogue of sentences.

/** @typedef {{[name: string]: string | Catalogue}} Catalogue */

/** Those that the menu offers. A browser that asks for another gets it too, if it has a file in `locales/`. */
export const LANGUAGES = ["en", "de", "es", "fr", "it", "nl", "pt"];

const ENGLISH = "en";
const SAVED = "dealordice language";
const MOST_TRIED = 3;
const FETCH_LIMIT_MS = 20_000;

export const current = {
  language: ENGLISH,
  /** For numbers and dates. It has the browser's region, if the browser speaks this language. */
  locale: ENGLISH,
  /** @type {Catalogue} */
  catalogue: {},
  /** English, which is fetched only once an entry is missed. @type {Catalogue | undefined} */
  fallback: undefined,
};

let lastAskedFor = "";

/** It fires "change" when whatever is on screen must be written again. */
export const languageEvents = new EventTarget();

/** Takes the language last chosen here, or else the browser's. It fails if the server cannot be reached. */
export async function startLanguage() {
  const wanted = [savedLanguage(), ...navigator.languages.map(languageOf)].filter(Boolean);
  for (const language of new Set([...wanted.slice(0, MOST_TRIED), ENGLISH])) {
    if (await load(language)) return;
  }
}

/**
 * It fails, and changes nothing, if the catalogue cannot be fetched.
 * @param {string} language
 */
export async function switchLanguage(language) {
  if (!(await load(language))) throw new Error(`There is no catalogue for "${language}".`);
  try {
    localStorage.setItem(SAVED, language);
  } catch {
    // Without storage, the choice lasts until a reload.
  }
  languageEvents.dispatchEvent(new Event("change"));
}

export async function fetchFallback() {
  if (current.fallback || current.language === ENGLISH) return;
  current.fallback = {};
  current.fallback = await fetchCatalogue(ENGLISH).catch(() => undefined);
  if (current.fallback) languageEvents.dispatchEvent(new Event("change"));
}

/**
 * Says whether there is such a catalogue.
 * @param {string} language
 */
async function load(language) {
  lastAskedFor = language;
  const catalogue = await fetchCatalogue(language);
  if (!catalogue) return false;
  if (language !== lastAskedFor) return true; // A later choice has overtaken this one.
  const locale = navigator.languages.find((tag) => languageOf(tag) === language) ?? language;
  Object.assign(current, { language, locale, catalogue });
  document.documentElement.lang = language;
  return true;
}

/**
 * @param {string} language
 * @returns {Promise<Catalogue | undefined>}
 */
async function fetchCatalogue(language) {
  const connection = new AbortController();
  setTimeout(() => connection.abort(), FETCH_LIMIT_MS);
  const address = `assets/locales/${encodeURIComponent(language)}.json`;
  const response = await fetch(address, { signal: connection.signal });
  if (response.status === 404 && language !== ENGLISH) return undefined;
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
  return response.json();
}

/** @param {string} tag Such as "pt-BR". */
function languageOf(tag) {
  return tag.split("-")[0].toLowerCase();
}

function savedLanguage() {
  try {
    return localStorage.getItem(SAVED) ?? "";
  } catch {
    return "";
  }
}
