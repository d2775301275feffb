// The links to a game. A token is only ever in a link's fragment, which browsers do not send.

import { button, field, h, setText } from "./dom.js";
import { recall } from "./memory.js";

export function openShare({ kind, id, role }) {
  const link = (ending) => new URL(`#/${kind}/${id}/${ending}`, location.href).href;
  const { player, banker } = role === "player" ? recall(id) : {};
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const dialog = h(
    "dialog.panel",
    { "aria-label": "Share this game", onclose: () => dialog.remove() },
    h("h2", {}, "Share this game"),
    linkRow("Spectators and the big screen", link("watch"), "Live, and read-only."),
    banker && linkRow("The banker", link(`banker/${banker}`), "Whoever has this link makes the offers.", "input.secret"),
    player && linkRow("The player", link(`player/${player}`), "Whoever has this link can play.", "input.secret"),
    isLocal && h("p.note", {}, "These links work on this computer only. For other devices, open this page by its network address."),
    button("Done", () => dialog.close(), "gold"),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** Links with tokens are blurred, since this window may be on a projector. */
function linkRow(label, url, hint, selector = "input") {
  const input = h(selector, { readonly: true, value: url, autocomplete: "off" });
  const copy = button("Copy", () => {
    // navigator.clipboard is missing on plain HTTP.
    input.select();
    setText(copy, document.execCommand("copy") ? "Copied" : "Press Ctrl-C");
  });
  const open = h("a.button.plain", { href: url, target: "_blank", "aria-label": `Open: ${label}` }, "Open");
  return h("div.link", {}, field(label, input, hint), copy, open);
}
