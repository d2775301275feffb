// Creates a game or a room, and goes to it. Creating is never retried, since a second try would make another.

import { t } from "../i18n/translate.js";
import { withApiKey } from "../session/api-key.js";
import { holdControls, pause } from "../ui/guard.js";
import { remember } from "../client/memory.js";
import { witnessView } from "../session/witness.js";
import { address } from "../client/links.js";

const SLOW_MS = 1_000;

/** `collection` is "games" or "rooms". `report` is given whatever there is to say meanwhile, or of a failure. */
export async function create(game, collection, fields, report) {
  const from = location.hash;
  holdControls("creating", true);
  report("");
  const slow = setTimeout(report, SLOW_MS, t("lobby.waitingForServer"));
  try {
    const { token, banker_token, ...view } = await withApiKey({ path: `${game.kind}/${collection}`, body: fields });
    const isGame = collection === "games";
    remember(view.id, isGame ? { player: token, banker: banker_token, fields } : { host: token, banker: banker_token });
    witnessView(game, view);
    if (location.hash === from) location.hash = isGame ? address(view) : address(view, "host");
  } catch (problem) {
    report(problem.message);
  }
  clearTimeout(slow);
  pause();
  holdControls("creating", false);
}
