// The page of a lone game, for its player, its banker or a spectator.

import { fetchGame } from "../games/catalogue.js";
import { t } from "../i18n/translate.js";
import { admit, firstView } from "../client/entry.js";
import { address } from "../client/links.js";
import { recall } from "../client/memory.js";
import { Player } from "../session/player.js";
import { Session } from "../session/session.js";
import { create } from "../setup/create.js";
import { soundButton } from "../show/speaker.js";
import { stagingStyles } from "../ui/loading.js";
import { button, h, moveButton } from "../ui/dom.js";
import { onlyWatching, titleBar } from "../ui/frame.js";
import { openShare } from "../ui/share.js";

export async function gamePage({ kind, id, role: named, token: linked }, leaving) {
  const [view, game] = await Promise.all([firstView(kind, "games", id), fetchGame(kind), stagingStyles()]);
  const { gameStage } = await game.fetchStage();
  const wanted = named ?? "player";
  const wantsToMove = wanted === "player" || wanted === "banker";
  const token = wantsToMove && (await admit(view, wanted, linked));
  const role = token ? wanted : "watch";
  const session = new Session(game, view, role, leaving);
  const onward =
    role === "player" ? playAgain(session) : role === "banker" && h("p.note", {}, t("gamePage.anotherLink"));
  const bankerToken = role === "player" && recall(id).banker;
  // With entered draws and both tokens, one screen follows play that happens elsewhere, and enters the offers too.
  const banker = bankerToken && view.draws === "entered" ? new Player(session, session.feed, "banker", bankerToken) : undefined;
  const stage = gameStage(new Player(session, session.feed, role, token), { onward, banker });
  const share = (title) => openShare(title, links(view, role));

  session.start({ draw: stage.update });
  if (bankerToken && !banker && view.version === 0)
    setTimeout(() => leaving.aborted || share(t("gamePage.giveBankerLink")));
  return [
    titleBar(
      session.title,
      view.player,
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
  const { fields } = recall(session.feed.view.id);
  if (!fields) return h("a.button.gold.big", { href: "#/", "data-move": "true" }, t("gamePage.playAgain"));
  return moveButton(
    t("gamePage.playAgain"),
    () => create(session.game, "games", { ...fields, seed: null }, (reason) => session.report(reason)),
    "gold.big",
  );
}
