// What one role may do on a game's or a room's board. Each move names what it answers, so a late one is refused.

import { DICE, randomText } from "./api.js";
import { isRoom } from "./feed.js";

export class Player {
  /** `role` is "player", "host", "banker" or "watch". */
  constructor(session, feed, role, token) {
    Object.assign(this, { session, feed, role, token, path: feed.path });
  }

  get view() {
    return this.feed.view;
  }

  can(action) {
    return this.view.turn === this.role && this.view.actions.includes(action);
  }

  /** `seen` is the view that the move answers, if a dialog has stood between that and now. */
  move(action, fields, label, { seen: view = this.view, ...options } = {}) {
    const body = { ...fields };
    const draws = action === "pick" || action === "rolls" || (action === "settle" && view.kind === DICE);
    if (draws && !view.fairness.seeded) body.client_seed = randomText();
    if (isRoom(view) && (action === "open" || action === "offer")) body.round = view.round;
    if (action === "settle" || action === "countdown") body.prompt = view.prompt.number;
    const headers = isRoom(view) ? {} : { "If-Match": `"${view.version}"` };
    this.session.move({ action, label, path: `${this.path}/${action}`, token: this.token, body, headers, ...options });
  }
}
