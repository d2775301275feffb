// The host's dialog: the seats, the lock, the countdown's length, and finishing early.

import { t } from "../i18n/translate.js";
import { relabel } from "../live/guard.js";
import { remember } from "../live/memory.js";
import { openDialog } from "../ui/dialogs.js";
import { button, field, form, h, moveButton, redraw } from "../ui/dom.js";
import { countdownSeconds } from "./prompt.js";
import { PAGE_SIZE, Roster } from "./roster.js";
import { nameOf } from "./common.js";

const COUNTDOWNS = [10, 20, 30, 60, 120];

export function manageDialog(hosting) {
  const { player } = hosting,
    { session } = player;
  const roster = new Roster(session);
  const name = h("input", { required: true, maxlength: 100, autocomplete: "off" });
  const adding = form("form.inline", add, field(t("manageRoom.addPlayer"), name), moveButton(t("manageRoom.add")));
  const lock = moveButton("", () => hosting.lock(!player.view.locked));
  const ending = h("span.row");
  const seats = h("div.seats");
  let dialog;

  function open() {
    const lengths = COUNTDOWNS.map((seconds) =>
      h("option", { value: seconds, selected: seconds === countdownSeconds() }, t("manageRoom.seconds", { count: seconds })),
    );
    const onchange = ({ target }) => (remember("settings", { countdown: Number(target.value) }), session.changed());
    const countdown = player.view.mode === "together" && field(t("manageRoom.countdown"), h("select", { onchange }, lengths));
    dialog = openDialog(
      t("manageRoom.heading"),
      [session.noticeElement(), h("div.inline", {}, countdown, lock, ending), adding, seats],
      () => (dialog = undefined),
    );
    update();
  }

  async function add() {
    const typed = name.value;
    if ((await hosting.add(typed.trim())) && name.value === typed) name.value = "";
  }

  function remove(seat) {
    roster.joinedAfter(seat.number).then(
      (later) => dialog && hosting.remove(seat, later),
      (problem) => session.report(problem.message),
    );
  }

  const thenClose = (act) => () => (dialog.close(), act());

  function seatRow(seat) {
    const callable = player.view.mode === "apart" && player.view.phase !== "finished";
    const actions = [
      callable &&
        moveButton(
          t("manageRoom.callUp"),
          thenClose(() => hosting.feature(seat)),
        ),
      moveButton(t("manageRoom.newLink"), () => hosting.newLink(seat)),
      moveButton(t("hosting.remove"), () => remove(seat)),
    ];
    return h("div.seat", { role: "group", "aria-label": seat.name }, nameOf(seat), h("div.row", {}, actions));
  }

  function pageButton(label, offset) {
    return offset >= 0 && offset < player.view.seats && button(label, () => ((roster.offset = offset), update()));
  }

  function update() {
    if (session.feed.deleted) dialog?.close();
    if (!dialog) return;
    const { locked, phase, seats: count, featured_seat } = player.view;
    const finished = phase === "finished";
    if (roster.offset >= count) roster.offset = 0;
    // By number, so that rows don't move under the pointer as scores change.
    const rows = roster
      .current()
      .map(({ number, name }) => ({ number, name }))
      .sort((a, b) => a.number - b.number);
    relabel(lock, locked ? t("manageRoom.unlock") : t("manageRoom.lock"));
    adding.hidden = finished;
    redraw(ending, [finished, featured_seat], () => [
      !finished &&
        featured_seat &&
        moveButton(
          t("hosting.showCode"),
          thenClose(() => hosting.feature(null)),
        ),
      !finished &&
        moveButton(
          t("hosting.finishNow"),
          thenClose(() => hosting.close()),
        ),
      moveButton(
        t("hosting.deleteRoom"),
        thenClose(() => hosting.delete()),
      ),
    ]);
    redraw(seats, [rows, finished, count], () => [
      rows.map(seatRow),
      count > PAGE_SIZE &&
        h(
          "div.row",
          {},
          pageButton(t("manageRoom.previousPage"), roster.offset - PAGE_SIZE),
          pageButton(t("manageRoom.nextPage"), roster.offset + PAGE_SIZE),
        ),
    ]);
  }

  return { open, update };
}
