// @ts-check
// Every address of the page, after its "#". People keep these links, so none is ever taken back.

import { KINDS } from "./games/catalogue.js";

/** @typedef {(parameters: any, leaving: AbortSignal) => unknown} Page */

const KIND = `(?<kind>${KINDS.join("|")})`;
const ID = "(?<id>\\w+)";
const TOKEN = "(/(?<token>.*))?";

// Each page is fetched when it is first wanted, so that a phone never loads the big screen or the lobby.
const code = async () => (await import("./lobby/code.js")).codePage;
const newRoom = async () => (await import("./lobby/new-room.js")).newRoomPage;
const hostForm = async () => (await import("./lobby/host-form.js")).hostFormPage;
const bigScreen = async () => (await import("./screen/page.js")).screenPage;
const phone = async () => (await import("./phone/page.js")).phonePage;
const loneGame = async () => (await import("./lone/page.js")).gamePage;
const owner = async () => (await import("./lobby/page.js")).ownerPage;
const lobby = async () => (await import("./lobby/page.js")).lobbyPage;

/** @type {[string, () => Promise<Page>][]} */
const ROUTES = [
  ["/join(/(?<code>.*))?", code],
  ["/owner/(?<token>.+)", owner],
  ["/rooms", newRoom],
  [`/${KIND}/rooms/${ID}/again`, hostForm],
  [`(/${KIND})?/host(/(?<mode>together|apart))?`, hostForm],
  [`/${KIND}/rooms/${ID}/(?<role>host|banker|watch)${TOKEN}`, bigScreen],
  [`/${KIND}/rooms/${ID}(/seat((?<again>/again)|(?<result>/result))?${TOKEN})?`, phone],
  [`/${KIND}/${ID}(/(?<role>[^/]+)${TOKEN})?`, loneGame],
];

/**
 * @param {string} fragment
 * @returns {{fetchPage: () => Promise<Page>, parameters: object}}
 */
export function findRoute(fragment) {
  const [path] = fragment.split("?");
  for (const [pattern, fetchPage] of ROUTES) {
    const found = new RegExp(`^#?${pattern}/?$`).exec(path);
    if (found) return { fetchPage, parameters: found.groups ?? {} };
  }
  return { fetchPage: lobby, parameters: {} };
}
