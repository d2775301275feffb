// @ts-check
// The first page: each game with a plain Play, and the other ways in.

/** @import { Start } from "../games/game.js" */
/** @import { Offered } from "./offerings.js" */

import { get, server, untilAnswered } from "../client/api.js";
import { keepOwnerToken } from "../client/owner.js";
import { t } from "../i18n/translate.js";
import { create } from "../setup/create.js";
import { h, moveButton } from "../ui/dom.js";
import { errorLine } from "../ui/error-line.js";
import { topBar } from "../ui/frame.js";
import { fetchOfferings } from "./offerings.js";
import { ownedRooms } from "./owned-rooms.js";
import { recentList } from "./recent.js";

/**
 * The owner's link. Its token leaves the address bar at once, since that may be on a projector.
 * @param {{token: string}} parameters
 * @param {AbortSignal} leaving
 */
export async function ownerPage({ token }, leaving) {
  history.replaceState(null, "", "#/");
  const isTaken = await untilAnswered(() => get("rooms?limit=1", token), leaving).catch(() => false);
  if (isTaken) keepOwnerToken(token);
  const [bar, main] = await lobbyPage({}, leaving);
  return [bar, !isTaken && h("p.warning", { role: "alert" }, t("ownedRooms.wrongLink")), main];
}

/**
 * @param {unknown} _
 * @param {AbortSignal} leaving
 */
export async function lobbyPage(_, leaving) {
  const offerings = await fetchOfferings();
  const owned = await ownedRooms(offerings);
  const error = errorLine(leaving);
  /** @type {(offered: Offered) => Start} */
  const play =
    ({ game, aloneFields }) =>
    (fields) =>
      create(game, "games", { ...fields, ...aloneFields }, error.report);
  /** @type {(offered: Offered) => Start} */
  const openRoom =
    ({ game }) =>
    (fields) =>
      create(game, "rooms", fields, error.report);
  const posters = offerings.map((each) => poster(each, play(each)));
  const ways = offerings.map((each) => each.ways(play(each), openRoom(each)));

  const docs = h("a.note", { href: `${server}/docs` }, t("lobby.apiDocs"));
  return [
    topBar(),
    h(
      "main.page",
      {},
      h("h1.hero", {}, t("lobby.beatTheBanker"), " ", h("span", {}, t("lobby.orTryTheDice"))),
      h("p.lead", {}, t("lobby.lead")),
      h(
        "div.row",
        {},
        h("a.button.plain", { href: "#/join" }, t("lobby.joinRoom")),
        h("a.button.plain", { href: "#/rooms" }, t("lobby.hostRoom")),
      ),
      error.element,
      owned,
      recentList(offerings),
      h("div.posters", {}, posters),
      h("div.cards.ways", {}, ways),
      h("p.lead", {}, docs),
    ),
  ];
}

/**
 * Play starts the server's default. The variants stand beneath it, for whoever knows what they want.
 * @param {Offered} offered
 * @param {Start} start
 */
function poster({ game, pitch, picture, colours, variants, links }, start) {
  const buttons = variants.map(({ name, figure, fields }) =>
    moveButton([name, " ", h("small", {}, figure)], () => start(fields)),
  );
  const meanings = variants.map(({ name, description }) => [h("dt", {}, name), h("dd", {}, description)]);
  return h(
    "section.poster",
    { "aria-label": game.name(), ...colours },
    picture,
    h(
      "div.billing",
      {},
      h("h2", {}, game.name()),
      h("p", {}, pitch),
      moveButton(t("lobby.play"), () => start({}), "gold.big"),
    ),
    variants.length > 0 && [
      h("div.variants", {}, buttons),
      h("details", {}, h("summary", {}, t("lobby.howTheyDiffer")), h("dl", {}, meanings)),
    ],
    links && h("div.variants", {}, links),
  );
}
