// Creates a game or a room, and goes to it. Creating is never retried, since a second try would make another.

import { t } from "../i18n/translate.js";
import { withApiKey } from "../live/api-key.js";
import { holdControls, pause } from "../live/guard.js";
import { remember, rememberProgress } from "../live/memory.js";
import { witnessView } from "../proof/witness.js";
import { h, setText } from "../ui/dom.js";
import { address } from "../ui/share.js";

const SLOW_MS = 1_000;

/** `collection` is "games" or "rooms". `report` is given whatever there is to say meanwhile, or of a failure. */
export async function create(kind, collection, fields, report) {
  const from = location.hash;
  holdControls("creating", true);
  report("");
  const slow = setTimeout(report, SLOW_MS, t("lobby.waitingForServer"));
  try {
    const { token, banker_token, ...view } = await withApiKey({ path: `${kind}/${collection}`, body: fields });
    const isGame = collection === "games";
    remember(view.id, isGame ? { player: token, banker: banker_token, fields } : { host: token, banker: banker_token });
    rememberProgress(view);
    witnessView(view);
    if (location.hash === from) location.hash = isGame ? address(view) : address(view, "host");
  } catch (problem) {
    report(problem.message);
  }
  clearTimeout(slow);
  pause();
  holdControls("creating", false);
}

/** A place for `create` to report in, which empties when anything is typed or the network comes back. */
export function errorLine(leaving) {
  const element = h("p.error", { role: "alert" });
  function report(reason) {
    setText(element, reason);
    if (reason) element.scrollIntoView({ block: "nearest" });
  }
  for (const type of ["input", "online"]) addEventListener(type, () => report(""), { signal: leaving });
  return { element, report };
}
