// The page around any open game.

import { DEAL, DICE } from "./api.js";
import { dealStage } from "./deal/stage.js";
import { diceStage } from "./dice/stage.js";
import { button, h, setText, show } from "./dom.js";
import { topBar } from "./frame.js";
import { recall } from "./memory.js";
import { Session } from "./session.js";
import { openShare } from "./share.js";

const STAGES = { [DEAL]: dealStage, [DICE]: diceStage };
const ROLES = { player: "", banker: "Banker's console", watch: "Watching live" };
const LOST = "Connection lost. Reconnecting…";

export function gamePage(kind, id, role, leaving) {
  const heading = h("h1");
  const notice = h("p.notice", { role: "alert" });
  const tools = h("nav.row", { "aria-label": "Game" });
  const main = h("main.loading", {}, "Loading the game…");
  const session = new Session(kind, id, role, leaving, update);
  let stage;

  function update() {
    const { game } = session;
    setText(notice, session.connected ? session.error : LOST);
    if (!game) {
      if (session.gone) show(main, h("a.button.gold", { href: "#/" }, "Start a new game"));
      return;
    }
    if (!stage) {
      stage = STAGES[kind](session);
      main.className = "game";
      show(main, stage.element);
      show(heading, game.title || stage.title, game.player && h("span", {}, game.player));
      show(tools, ROLES[role] && h("span.role", {}, ROLES[role]), stage.tools, button("Share", () => openShare(session)), fullScreen());
      document.title = `${game.title || stage.title} · Deal or Dice`;
      // The game cannot go far until the banker has been given their link.
      if (role === "player" && game.version === 0 && recall(id).banker) openShare(session);
    }
    stage.update(game);
  }

  session.follow();
  return [topBar(heading, tools), notice, main];
}

function fullScreen() {
  const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return document.fullscreenEnabled && button("Full screen", toggle, "plain.wide-only");
}
