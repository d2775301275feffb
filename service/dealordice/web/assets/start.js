// Creates a game and goes to it.

import { post } from "./api.js";
import { field, h, setText } from "./dom.js";
import { remember } from "./memory.js";
import { rememberGame } from "./session.js";

/** Gives `start`, and an element that shows its errors and asks for an API key if the server wants one. */
export function starter() {
  const error = h("p.error", { role: "alert" });
  const key = h("input.secret", { autocomplete: "off", spellcheck: "false" });
  const keyField = field("API key", key, "Enter it, then start the game again.");
  keyField.hidden = true;
  let busy = false;

  async function start(kind, fields) {
    if (busy) return;
    busy = true;
    try {
      const game = await post(`${kind}/games`, fields, key.value ? { "X-API-Key": key.value.trim() } : {});
      remember(game.id, { player: game.token, banker: game.banker_token, createdHere: true });
      rememberGame(kind, game);
      location.hash = `#/${kind}/${game.id}`;
    } catch (problem) {
      const needsKey = problem.code === "api_key_required";
      setText(error, needsKey ? "This server needs its API key to start a game." : problem.message);
      keyField.hidden &&= !needsKey;
      (needsKey ? key : error).scrollIntoView({ block: "center" });
    } finally {
      busy = false;
    }
  }

  return { start, feedback: h("div.feedback", {}, error, keyField) };
}
