// The page's imports point one way. A script may import from its own layer's folder, and from any layer below.
const ASSETS = "^service/dealordice/web/assets/";
const A_GAME = "games/[^/]+/";
const LAYERS = [
  ["main\\.js", "routes\\.js"].join("|"),
  ["lobby/", "lone/", "screen/", "phone/"],
  "games/catalogue\\.js",
  A_GAME,
  ["setup/", "sheets/"],
  "rooms/",
  "proof/",
  "session/",
  "show/",
  "ui/",
  "client/",
  "i18n/",
].map((layer) => [layer].flat());

const path = (...parts) => `${ASSETS}(?:${parts.join("|")})`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

// The folders of one layer don't import each other either.
const upwards = LAYERS.flatMap((layer, depth) =>
  layer.map((part) => {
    const others = LAYERS.slice(0, depth + 1).flat().filter((other) => other !== part);
    return others.length && forbid("imports-point-down", { path: path(part) }, { path: path(...others) });
  }),
).filter(Boolean);

export default {
  forbidden: [
    ...upwards,
    forbid("no-circle", {}, { circular: true }),
    forbid("no-missing-file", {}, { couldNotResolve: true }),
    forbid("games-stay-apart", { path: `${ASSETS}(${A_GAME})` }, { path: path(A_GAME), pathNot: `${ASSETS}$1` }),
    forbid("games-come-from-the-catalogue", { pathNot: path("games/") }, { path: path(A_GAME) }),
    forbid("every-folder-has-a-layer", { pathNot: path(...LAYERS.flat()) }, {}),
  ],
};
