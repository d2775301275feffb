// Giving a name, to take a seat.

import { rich, t } from "../i18n/translate.js";
import { field, form, h, moveButton, redraw } from "../ui/dom.js";
import { address } from "../ui/share.js";

export function joinScene(seat) {
  const name = h("input", { required: true, autofocus: true, maxlength: 100, autocomplete: "nickname" });
  const watch = h("a.button.plain", { href: address(seat.room, "watch") }, t("phoneJoin.justWatch"));
  const entry = form(
    "form.entry",
    () => seat.join(name.value.trim()),
    field(t("phoneJoin.yourName"), name, t("phoneJoin.nameHint")),
    moveButton(t("phoneJoin.join"), null, "gold.big"),
  );
  const panel = h("div.panel.entry");

  function update() {
    const { phase, locked, code } = seat.room;
    const closed = phase === "finished" ? t("phoneJoin.finished") : locked && t("phoneJoin.locked");
    const back = ({ name, token }) =>
      moveButton(h("span", {}, rich("phoneJoin.goBackTo", { name: h("bdi", {}, name) })), () => seat.take(token));
    redraw(panel, [closed, seat.lost, seat.putAside], () => [
      h("h2", {}, t("phoneJoin.heading", { code })),
      seat.lost && h("p.warning", {}, t("phoneJoin.linkLost"), seat.lostAnswer && [" ", t("phoneJoin.answerCancelled")]),
      closed ? h("p", {}, closed) : entry,
      seat.putAside.map(back),
      watch,
    ]);
    return closed;
  }

  return { element: h("div.centred", {}, panel), update };
}
