// Turns the token in a link, or the one that this browser remembers, into a role.

import { get } from "./api.js";
import { recall, remember, rememberObserved } from "./memory.js";
import { ownerToken } from "./owner.js";
import { pathOf } from "./views.js";

/** Fetches a game or a room, and notes one that the server does not have now. */
export async function firstView(kind, collection, id) {
  try {
    return await get(`${kind}/${collection}/${id}`);
  } catch (problem) {
    if (problem.missing && recall(id).id) rememberObserved(id, { deleted: true });
    throw problem;
  }
}

/** The token that the server accepts for the role, if there is one. A bad link never replaces a good token. */
export async function admit(view, role, linked) {
  let accepted;
  for (const token of new Set([linked, recall(view.id)[role], role === "host" && ownerToken()])) {
    if (token && !accepted && (await roleOf(view, token)) === role) accepted = token;
  }
  // The address bar may be on a projector.
  if (linked) history.replaceState(null, "", location.hash.replace(`/${linked}`, ""));
  // The owner's is never kept as a room's, where Share would show it.
  if (accepted && accepted !== ownerToken()) remember(view.id, { [role]: accepted });
  return accepted;
}

async function roleOf(view, token) {
  try {
    return (await get(`${pathOf(view)}/role`, token)).role;
  } catch (problem) {
    if (problem.code !== "wrong_token") throw problem;
  }
}
