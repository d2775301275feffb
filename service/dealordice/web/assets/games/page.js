// The page of a lone game, for its player, its banker or a spectator.

import { t } from "../i18n/translate.js";
import { admit, firstView } from "../live/entry.js";
import { recall } from "../live/memory.js";
import { Player } from "../live/player.js";
import { Session } from "../live/session.js";
import { create } from "../lobby/create.js";
import { soundButton } from "../show/speaker.js";
import { stagingStyles } from "../staging/styles.js";
import { button, h, moveButton } from "../ui/dom.js";
import { onlyWatching, titleBar, titleOf } from "../ui/frame.js";
import { address, openShare } from "../ui/share.js";
import { gameStage } from "./stage.js";

export async function gamePage({ kind, id, role: named, token: linked }, leaving) {
  const [game] = await Promise.all([firstView(kind, "games", id), stagingStyles()]);
  const wanted = named ?? "player";
  const wantsToMove = wanted === "player" || wanted === "banker";
  const token = wantsToMove && (await admit(game, wanted, linked));
  const role = token ? wanted : "watch";
  const session = new Session(game, role, leaving);
  const onward =
    role === "player" ? playAgain(session) : role === "banker" && h("p.note", {}, t("gamePage.anotherLink"));
  const bankerToken = role === "player" && recall(id).banker;
  // With real boxes and both tokens, one screen follows an episode: it enters the offers as well as the cases.
  const tvBanker = bankerToken && game.draws === "entered" ? new Player(session, session.feed, "banker", bankerToken) : undefined;
  const stage = gameStage(new Player(session, session.feed, role, token), onward, [], tvBanker);
  const share = (title) => openShare(title, links(game, role));

  session.start({ draw: stage.update });
  if (bankerToken && !tvBanker && game.version === 0)
    setTimeout(() => leaving.aborted || share(t("gamePage.giveBankerLink")));
  return [
    titleBar(
      titleOf(game),
      game.player,
      soundButton("screen", leaving),
      role !== "player" && h("span.role", {}, t(`gamePage.role.${role}`)),
      stage.tools,
      button(t("gamePage.share"), () => share(t("gamePage.shareTitle"))),
    ),
    named && wantsToMove && !token && onlyWatching(named),
    session.noticeElement(),
    h("main.game", {}, stage.element),
  ];
}

function links(game, role) {
  const { player, banker } = role === "player" ? recall(game.id) : {};
  return [
    { name: t("gamePage.links.spectators"), hint: t("gamePage.links.spectatorsHint"), fragment: address(game, "watch") },
    banker && { name: t("gamePage.links.banker"), hint: t("gamePage.links.bankerHint"), fragment: address(game, "banker", banker) },
    player && { name: t("gamePage.links.player"), hint: t("gamePage.links.playerHint"), fragment: address(game, "player", player) },
  ];
}

/** With the same rules, if this browser chose them. A seed would deal the same cases again. */
function playAgain(session) {
  const { kind, id } = session.feed.view;
  const { fields } = recall(id);
  if (!fields) return h("a.button.gold.big", { href: "#/", "data-move": "true" }, t("gamePage.playAgain"));
  return moveButton(
    t("gamePage.playAgain"),
    () => create(kind, "games", { ...fields, seed: null }, (reason) => session.report(reason)),
    "gold.big",
  );
}
