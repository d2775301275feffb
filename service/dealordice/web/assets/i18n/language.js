// @ts-check
// Which language this screen speaks, and its sentences: the page's own, and those of each game in use.

/** @typedef {{[name: string]: string | Catalogue}} Catalogue */

/** Those that the menu offers. A browser that asks for another gets it too, if it has a file in `locales/`. */
export const LANGUAGES = ["en", "de", "es", "fr", "it", "nl", "pt"];

export const ENGLISH = "en";
const OWN_FOLDER = "assets";
const SAVED = "dealordice language";
const MOST_TRIED = 3;
const FETCH_LIMIT_MS = 20_000;

export const current = {
  language: ENGLISH,
  /** For numbers and dates. It has the browser's region, if the browser speaks this language. */
  locale: ENGLISH,
};

/** Each has a `locales/`. */
const folders = new Set([OWN_FOLDER]);
/** By language, and then by folder. @type {Record<string, Record<string, Catalogue>>} */
const fetched = {};
let lastAskedFor = "";
let isFetchingFallback = false;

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

/**
 * From now on, that folder's sentences are fetched too. It fails if the server cannot be reached.
 * @param {string} folder
 */
export async function addSentences(folder) {
  folders.add(folder);
  await fetchMissing(current.language);
}

/** @param {string} language */
export function cataloguesIn(language) {
  return Object.values(fetched[language] ?? {});
}

/** English is fetched only once a translation is found to lack a sentence. */
export async function fetchFallback() {
  if (isFetchingFallback || cataloguesIn(ENGLISH).length === folders.size) return;
  isFetchingFallback = true;
  const isFetched = await fetchMissing(ENGLISH).catch(() => false);
  isFetchingFallback = false;
  if (isFetched) languageEvents.dispatchEvent(new Event("change"));
}

/**
 * Says whether the page has that language.
 * @param {string} language
 */
async function load(language) {
  lastAskedFor = language;
  if (!(await fetchMissing(language))) return false;
  if (language !== lastAskedFor) return true; // A later choice has overtaken this one.
  const locale = navigator.languages.find((tag) => languageOf(tag) === language) ?? language;
  Object.assign(current, { language, locale });
  document.documentElement.lang = language;
  return true;
}

/**
 * Says whether the page has that language. A game that lacks it speaks English.
 * @param {string} language
 */
async function fetchMissing(language) {
  const catalogues = (fetched[language] ??= {});
  const missing = [...folders].filter((folder) => !catalogues[folder]);
  const found = await Promise.all(missing.map((folder) => fetchCatalogue(folder, language)));
  if (missing[0] === OWN_FOLDER && !found[0]) return false;
  missing.forEach((folder, place) => (catalogues[folder] = found[place] ?? {}));
  return true;
}

/**
 * @param {string} folder
 * @param {string} language
 * @returns {Promise<Catalogue | undefined>}
 */
async function fetchCatalogue(folder, language) {
  const connection = new AbortController();
  setTimeout(() => connection.abort(), FETCH_LIMIT_MS);
  const address = `${folder}/locales/${encodeURIComponent(language)}.json`;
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
