// Every game and room in which this browser has a part, with those still going first.

import { current } from "../i18n/language.js";
import { t } from "../i18n/translate.js";
import { get } from "../client/api.js";
import { recallAll, rememberObserved } from "../client/memory.js";
import { ownerToken } from "../client/owner.js";
import { h, show } from "../ui/dom.js";
import { displayName } from "../ui/frame.js";

const SHOWN_AT_ONCE = 4;
const MOST_LOOKED_FOR = 20;

/** One that was missing is listed again once the server has it, which it does when it is back on its own database. */
export function recentList(offerings) {
  const element = h("div.slot", {}, cards(offerings));
  for (const { kind, id, code } of recallAll().filter((entry) => entry.deleted).slice(0, MOST_LOOKED_FOR)) {
    const found = () => (rememberObserved(id, { deleted: false }), show(element, cards(offerings)));
    get(`${kind}/${code ? "rooms" : "games"}/${id}`).then(found, () => {});
  }
  return element;
}

function cards(offerings) {
  const items = recallAll()
    .filter((entry) => !entry.deleted)
    .map((entry) => inWords(entry, offerings))
    .sort((a, b) => Boolean(a.over) - Boolean(b.over))
    .flatMap((entry) => rolesIn(entry).map((role) => item(entry, role)));
  const rest = items.slice(SHOWN_AT_ONCE);
  return (
    items.length > 0 && [
      h("h2", {}, t("recent.heading")),
      h("div.cards.recent", {}, items.slice(0, SHOWN_AT_ONCE)),
      rest.length > 0 &&
        h("details", {}, h("summary", {}, t("recent.more", { count: rest.length })), h("div.cards.recent", {}, rest)),
    ]
  );
}

/** An entry with no summary was stored with its `name` and `progress` in words. */
function inWords(entry, offerings) {
  if (!entry.summary) return entry;
  const { title, format, player, seats } = entry.summary;
  const game = title || displayName(format);
  const name = player ? t("savedProgress.gameAndPlayer", { game, player }) : game;
  const offered = offerings.find((each) => each.game.kind === entry.kind);
  const progress = entry.code ? t("savedProgress.joined", { count: seats }) : offered?.progressInWords(entry.summary);
  return { ...entry, name, progress };
}

/** Whoever made a game holds its banker's token too, but only to pass it on. */
function rolesIn(entry) {
  const roles = ["player", "host", "seat"].filter((role) => entry[role]);
  if (!roles.length) return entry.banker ? ["banker"] : [];
  return roles.filter((role) => role !== "host" || !ownerToken()); // The owner's list has every room already.
}

function item({ kind, id, code, name, progress, over, updatedAt, waiting }, role) {
  const when = new Date(updatedAt).toLocaleString(current.locale, { dateStyle: "medium", timeStyle: "short" });
  const facts = [
    code ? t(`recent.roleInRoom.${role}`, { code }) : t(`recent.roleInGame.${role}`),
    over && t("recent.finished"),
    progress,
    waiting?.[role] && t("recent.moveWaiting"),
  ];
  const href = `#/${kind}/${code ? "rooms/" : ""}${id}/${role === "seat" && over ? "seat/result" : role}`;
  return h(
    "a.card",
    { href },
    h("strong", {}, /^[a-z-]+$/.test(name) ? displayName(name) : name),
    h("span", {}, facts.filter(Boolean).join(" · "), h("time.note", {}, when)),
  );
}
