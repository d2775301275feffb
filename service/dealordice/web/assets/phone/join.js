// @ts-check
// Giving a name, to take a seat.

/** @import { Room } from "../client/views.js" */
/** @import { PutAside, Seat } from "../rooms/seat.js" */

import { address } from "../client/links.js";
import { rich, t } from "../i18n/translate.js";
import { field, form, h, moveButton, redraw, setText } from "../ui/dom.js";

/**
 * It can be shown before there is a seat to `connect`. A press meanwhile waits for that.
 * @param {Room} first
 */
export function joinScene(first) {
  /** @type {Seat | undefined} */
  let seat;
  let isPressed = false;
  const name = h("input", { required: true, autofocus: true, maxlength: 100, autocomplete: "nickname" });
  const send = moveButton(t("phoneJoin.join"), null, "gold.big");
  const watch = h("a.button.plain", { href: address(first, "watch") }, t("phoneJoin.justWatch"));
  const nameField = field(t("phoneJoin.yourName"), name, " ");
  const given = h("p", {}, t("phoneJoin.nameIsGiven"));
  const teams = [...first.teams]
    .sort((a, b) => a.number - b.number)
    .map(({ number, name }) => h("option", { value: number }, name));
  const team = h("select", {}, h("option", { value: "" }, t("teams.smallest")), teams);
  const entry = form(
    "form.entry",
    submit,
    nameField,
    given,
    teams.length > 0 && field(t("teams.yours"), team),
    send,
  );
  const panel = h("div.panel.entry");

  function submit() {
    if (seat)
      return seat.join(name.disabled ? undefined : name.value.trim(), Number(team.value) || undefined);
    isPressed = true;
    setText(send, t("frame.loading"));
  }

  /** @param {Seat} connected */
  function connect(connected) {
    seat = connected;
    setText(send, t("phoneJoin.join"));
    if (isPressed) submit();
    seat.session.changed();
  }

  /** @param {PutAside} earlier */
  function backButton({ name, token }) {
    const label = h("span", {}, rich("phoneJoin.goBackTo", { name: h("bdi", {}, name) }));
    return moveButton(label, () => seat?.take(token));
  }

  function update() {
    const { room = first, lost = false, lostAnswer = false, putAside = [] } = seat ?? {};
    const closed = room.phase === "finished" ? t("phoneJoin.finished") : room.locked && t("phoneJoin.locked");
    nameField.hidden = name.disabled = room.gives_names;
    given.hidden = !room.gives_names;
    watch.hidden = room.private;
    setText(nameField.lastChild, room.private ? t("phoneJoin.privateNameHint") : t("phoneJoin.nameHint"));
    redraw(panel, [closed, lost, putAside], () => [
      h("h2", {}, t("phoneJoin.heading", { code: room.code })),
      lost &&
        h("p.warning", {}, t("phoneJoin.linkLost"), lostAnswer && [" ", t("phoneJoin.answerCancelled")]),
      closed ? h("p", {}, closed) : entry,
      putAside.map(backButton),
      watch,
    ]);
    return closed;
  }

  update();
  // The next person to pick up this phone starts with an empty field.
  return { element: h("div.centred", {}, panel), update, connect, close: () => void (name.value = "") };
}
