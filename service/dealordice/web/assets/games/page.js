// The page of a lone game, for its player, its banker or a spectator.

import { admit, firstView } from "../live/entry.js";
import { recall } from "../live/memory.js";
import { Player } from "../live/player.js";
import { Session } from "../live/session.js";
import { create } from "../lobby/create.js";
import { button, h, moveButton } from "../ui/dom.js";
import { onlyWatching, titleBar, titleOf } from "../ui/frame.js";
import { address, openShare } from "../ui/share.js";
import { gameStage } from "./stage.js";

const ROLE_LABELS = { banker: "Banker", watch: "Watching" };

export async function gamePage({ kind, id, role: named, token: linked }, leaving) {
  const game = await firstView(kind, "games", id);
  const wanted = named ?? "player";
  const wantsToMove = wanted === "player" || wanted === "banker";
  const token = wantsToMove && (await admit(game, wanted, linked));
  const role = token ? wanted : "watch";
  const session = new Session(game, role, leaving);
  const onward =
    role === "player" ? playAgain(session) : role === "banker" && h("p.note", {}, "Another game will need another link.");
  const stage = gameStage(new Player(session, session.feed, role, token), onward);
  const share = (title) => openShare(title, links(game, role));

  session.start({ draw: stage.update });
  if (role === "player" && game.version === 0 && recall(id).banker)
    setTimeout(() => leaving.aborted || share("Give the banker their link"));
  return [
    titleBar(
      titleOf(game),
      game.player,
      ROLE_LABELS[role] && h("span.role", {}, ROLE_LABELS[role]),
      stage.tools,
      button("Share", () => share("Share this game")),
    ),
    named && wantsToMove && !token && onlyWatching(named),
    session.noticeElement(),
    h("main.game", {}, stage.element),
  ];
}

function links(game, role) {
  const { player, banker } = role === "player" ? recall(game.id) : {};
  return [
    { name: "Spectators and the big screen", hint: "Live, and read-only.", fragment: address(game, "watch") },
    banker && { name: "The banker", hint: "Secret: whoever has it makes the offers.", fragment: address(game, "banker", banker) },
    player && { name: "The player", hint: "Secret: whoever has it can play.", fragment: address(game, "player", player) },
  ];
}

/** With the same rules, if this browser chose them. A seed would deal the same cases again. */
function playAgain(session) {
  const { kind, id } = session.feed.view;
  const { fields } = recall(id);
  if (!fields) return h("a.button.gold.big", { href: "#/", "data-move": "true" }, "Play again");
  return moveButton(
    "Play again",
    () => create(kind, "games", { ...fields, seed: null }, (reason) => session.report(reason)),
    "gold.big",
  );
}
