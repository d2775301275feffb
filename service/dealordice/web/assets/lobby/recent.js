// Every game and room in which this browser has a part, with those still going first.

import { recallAll } from "../live/memory.js";
import { h } from "../ui/dom.js";
import { displayName } from "../ui/frame.js";

const SHOWN_AT_ONCE = 4;
const ROLES = { player: "Player", host: "Host", seat: "Player", banker: "Banker" };

export function recentList() {
  const items = recallAll()
    .filter((entry) => !entry.deleted)
    .sort((a, b) => Boolean(a.over) - Boolean(b.over))
    .flatMap((entry) => rolesIn(entry).map((role) => item(entry, role)));
  const rest = items.slice(SHOWN_AT_ONCE);
  return (
    items.length > 0 && [
      h("h2", {}, "Your games and rooms"),
      h("div.cards.recent", {}, items.slice(0, SHOWN_AT_ONCE)),
      rest.length > 0 && h("details", {}, h("summary", {}, `${rest.length} more`), h("div.cards.recent", {}, rest)),
    ]
  );
}

/** Whoever made a game holds its banker's token too, but only to pass it on. A seat always moves to the rematch. */
function rolesIn(entry) {
  const roles = ["player", "host", "seat"].filter((role) => entry[role] && !(role === "seat" && entry.followed?.seat));
  return roles.length || !entry.banker ? roles : ["banker"];
}

function item({ kind, id, code, name, progress, over, updatedAt, waiting }, role) {
  const when = new Date(updatedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const facts = [
    code ? `${ROLES[role]} in room ${code}` : ROLES[role],
    over && "finished",
    progress,
    waiting?.[role] && "a move is waiting",
  ];
  const href = `#/${kind}/${code ? "rooms/" : ""}${id}/${role}`;
  return h(
    "a.card",
    { href },
    h("strong", {}, /^[a-z-]+$/.test(name) ? displayName(name) : name),
    h("span", {}, facts.filter(Boolean).join(" · "), h("time.note", {}, when)),
  );
}
