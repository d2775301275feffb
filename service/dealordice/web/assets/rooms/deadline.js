// @ts-check
// A room's deadline, typed and shown in this device's time zone.

/** @import { Hosting } from "./hosting.js" */

import { current } from "../i18n/language.js";
import { t } from "../i18n/translate.js";
import { serverTime } from "../client/api.js";
import { openQuestion } from "../ui/dialogs.js";
import { field, form, h, moveButton, setText } from "../ui/dom.js";

const MINUTE_MS = 60_000;
const FURTHEST_DAYS = 366;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** @param {string} at */
export function deadlineInWords(at) {
  return new Date(at).toLocaleString(current.locale, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** @param {string} label */
export function deadlineField(label) {
  const input = h("input", { type: "datetime-local" });
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

  /** @returns {{at?: string, problem?: string}} Neither, if it is empty. */
  function read() {
    if (!input.value && !input.validity.badInput) return {};
    const time = new Date(input.value).getTime();
    if (Number.isNaN(time)) return { problem: t("deadline.incomplete") };
    if (time <= serverTime()) return { problem: t("deadline.hasPassed") };
    if (time > serverTime() + FURTHEST_DAYS * DAY_MS) return { problem: t("deadline.tooFar") };
    return { at: new Date(time).toISOString() };
  }

  /** @param {string | null} [at] */
  function show(at) {
    const local = at && new Date(Date.parse(at) - new Date(at).getTimezoneOffset() * MINUTE_MS);
    input.value = local ? local.toISOString().slice(0, "2027-01-08T17:00".length) : "";
  }

  const hint = t("deadline.hint", { timeZone: timeZone.replaceAll("_", " ") });
  return { element: field(label, input, hint), input, read, show };
}

/**
 * For Manage.
 * @param {Hosting} hosting
 */
export function deadlineControls(hosting) {
  const { player } = hosting;
  const deadline = deadlineField(t("deadline.label"));
  const callOff = moveButton(t("deadline.callOff"), () => hosting.setDeadline(null));
  const element = form(
    "form.inline.deadline",
    submit,
    deadline.element,
    moveButton(t("deadline.set")),
    callOff,
  );
  /** @type {string | null | undefined} */
  let shown;

  function submit() {
    const { at, problem = t("deadline.incomplete") } = deadline.read();
    if (at) hosting.setDeadline(at);
    else player.session.report(problem);
  }

  function update() {
    const { ends_at, phase } = player.view;
    element.hidden = phase === "finished";
    callOff.hidden = !ends_at;
    if (ends_at !== shown) deadline.show(ends_at);
    shown = ends_at;
  }

  return { element, update };
}

/**
 * The same people get new games, so homework's rematch needs a deadline of its own.
 * @param {Hosting} hosting
 */
export function askForNextDeadline(hosting) {
  const deadline = deadlineField(t("deadline.label"));
  const error = h("p.error", { role: "alert" });

  function submit() {
    const { at, problem = t("deadline.incomplete") } = deadline.read();
    if (!at) return setText(error, problem);
    dialog.close();
    hosting.rematch({ ends_at: at }, t("homework.setAgain"));
  }

  const send = moveButton(t("homework.setAgain"), null, "gold");
  const dialog = openQuestion(t("homework.setAgain"), [
    form("form.inline.deadline", submit, deadline.element, send),
    error,
  ]);
}
