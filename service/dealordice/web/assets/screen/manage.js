// The host's dialog: the seats, the lock, the pace, the deadline, and finishing early.

import { t } from "../i18n/translate.js";
import { relabel } from "../ui/guard.js";
import { openDialog } from "../ui/dialogs.js";
import { button, field, form, h, moveButton, redraw } from "../ui/dom.js";
import { paceControls } from "./autopilot.js";
import { deadlineControls } from "../rooms/deadline.js";
import { PAGE_SIZE, Roster } from "../rooms/roster.js";
import { nameOf } from "../rooms/common.js";

export function manageDialog(hosting, screen) {
  const { player } = hosting,
    { session } = player;
  const roster = new Roster(session);
  const name = h("input", { required: true, maxlength: 100, autocomplete: "off" });
  const adding = form("form.inline", add, field(t("manageRoom.addPlayer"), name), moveButton(t("manageRoom.add")));
  const lock = moveButton("", () => hosting.lock(!player.view.locked));
  const pace = paceControls(hosting);
  const deadline = deadlineControls(hosting);
  const ending = h("span.row");
  const seats = h("div.seats");
  let dialog;

  function open() {
    dialog = openDialog(
      t("manageRoom.heading"),
      [session.noticeElement(), h("div.inline", {}, lock, ending), pace.element, deadline.element, screen.settings?.(session), adding, seats],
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
    const { mode, phase } = player.view;
    const callable = mode === "apart" && phase !== "finished";
    // The room's own rows come first, since the roster's can be a moment older.
    const score = () => [...player.view.leaders, ...roster.rows].find(({ number }) => number === seat.number)?.score ?? 0;
    const actions = [
      screen.seatButtons?.(hosting, seat, score),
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
    pace.update();
    deadline.update();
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
