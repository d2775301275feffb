// Every address of the page, after its "#". People keep these links, so none is ever taken back.

import { gamePage } from "./games/page.js";
import { DEAL, DICE } from "./live/api.js";
import { codePage } from "./lobby/code.js";
import { hostPage } from "./lobby/host-form.js";
import { lobbyPage, newRoomPage } from "./lobby/page.js";
import { phonePage } from "./phone/page.js";
import { screenPage } from "./rooms/screen.js";

const KIND = `(?<kind>${DEAL}|${DICE})`;
const ID = "(?<id>\\w+)";
const TOKEN = "(/(?<token>.*))?";

const ROUTES = [
  ["/join(/(?<code>.*))?", codePage],
  ["/rooms", newRoomPage],
  ["/host(/(?<mode>together|apart))?", hostPage],
  [`/${KIND}/rooms/${ID}/(?<role>host|banker|watch)${TOKEN}`, screenPage],
  [`/${KIND}/rooms/${ID}(/seat(?<again>/again)?${TOKEN})?`, phonePage],
  [`/${KIND}/${ID}(/(?<role>[^/]+)${TOKEN})?`, gamePage],
  [".*", lobbyPage],
];

export function findRoute(fragment) {
  for (const [pattern, page] of ROUTES) {
    const found = new RegExp(`^#?${pattern}/?$`).exec(fragment);
    if (found) return { page, parameters: found.groups ?? {} };
  }
}
