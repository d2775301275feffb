// @ts-check
// The host's dialog: the lock, the pace, the deadline, the room's settings, the seats, and finishing early.
/** @import { Screen } from "../games/game.js" */
/** @import { Hosting } from "../rooms/hosting.js" */
import { t } from "../i18n/translate.js";
import { isAlwaysLocked } from "../rooms/common.js";
import { deadlineControls } from "../rooms/deadline.js";
import { openDialog } from "../ui/dialogs.js";
import { checkField, h, moveButton, redraw } from "../ui/dom.js";
import { relabel } from "../ui/guard.js";
import { addPlayerForm } from "./add-player.js";
import { paceControls } from "./autopilot.js";
import { seatList } from "./seat-list.js";

/**
 * @param {Hosting} hosting
 * @param {Screen} screen
 */
export function manageDialog(hosting, screen) {
  const { player } = hosting;
  const { session } = player;
  /** @type {ReturnType<typeof openDialog> | undefined} */
  let dialog;
  const lock = moveButton("", () => hosting.lock(!player.view.locked));
  const ending = h("span.row");
  const adding = addPlayerForm(hosting);
  const [pace, deadline] = [paceControls(hosting), deadlineControls(hosting)];
  const settings = [
    setting(hosting, "gives_names", t("roomSettings.givesNames"), t("roomSettings.givesNamesHint")),
    setting(hosting, "private", t("roomSettings.private"), t("roomSettings.privateHint")),
  ];
  const seats = seatList(hosting, screen, () => dialog?.close());

  function open() {
    const contents = [
      session.noticeElement(),
      h("div.inline", {}, lock, ending),
      [pace, deadline, ...settings].map(({ element }) => element),
      screen.settings?.(session),
      adding,
      seats.element,
    ];
    dialog = openDialog(t("manageRoom.heading"), contents, () => (dialog = undefined));
    update();
  }

  /** @type {(label: string, act: () => void) => HTMLElement} */
  const closingButton = (label, act) => moveButton(label, () => (dialog?.close(), act()));

  function update() {
    if (session.feed.deleted) dialog?.close();
    if (!dialog) return;
    const { locked, phase, featured_seat } = player.view;
    const finished = phase === "finished";
    relabel(lock, locked ? t("manageRoom.unlock") : t("manageRoom.lock"));
    lock.hidden = isAlwaysLocked(player.view);
    adding.hidden = finished;
    for (const part of [pace, deadline, ...settings, seats]) part.update();
    redraw(ending, [finished, featured_seat], () => [
      !finished && featured_seat && closingButton(t("hosting.showCode"), () => hosting.feature(null)),
      !finished && closingButton(t("hosting.finishNow"), () => hosting.close()),
      closingButton(t("hosting.deleteRoom"), () => hosting.delete()),
    ]);
  }

  return { open, update };
}

/**
 * The tick shows what the server has, so it changes only once that has.
 * @param {Hosting} hosting
 * @param {"private" | "gives_names"} name
 * @param {string} label
 * @param {string} hint
 */
function setting(hosting, name, label, hint) {
  const { player } = hosting;
  const onchange = () => hosting.configure({ [name]: box.checked }, label).then(update);
  const box = h("input", { type: "checkbox", onchange });
  const element = checkField(label, box, hint);

  function update() {
    box.checked = player.view[name];
    element.hidden =
      name === "gives_names" && (player.view.phase === "finished" || isAlwaysLocked(player.view));
  }

  return { element, update };
}
