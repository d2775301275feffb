// @ts-check
// The host's controls for autopilot, with which the server runs the room.

/** @import { Room } from "../client/views.js" */
/** @import { Hosting, Pace } from "../rooms/hosting.js" */

import { t } from "../i18n/translate.js";
import { relabel } from "../ui/guard.js";
import { recall, remember } from "../client/memory.js";
import { field, h, moveButton, redraw } from "../ui/dom.js";
import { countdownSeconds } from "../rooms/prompt.js";

const COUNTDOWNS = [10, 20, 30, 60, 120];
const STEPS = [2, 3, 5, 10];
const USUAL_STEP = 3;

/** @param {Room} room */
const canRunItself = ({ mode, draws, phase }) =>
  mode === "together" && draws === "server" && phase !== "finished";

/**
 * The running pace, which another device may have set, or else the one that this browser last chose.
 * @param {Room} room
 * @returns {Pace}
 */
function paceOf({ autopilot }) {
  return {
    answer_seconds: autopilot?.answer_seconds ?? countdownSeconds(),
    step_seconds: autopilot?.step_seconds ?? recall("settings").step ?? USUAL_STEP,
  };
}

/**
 * For where the room gathers. Once it is on, the room's status has the button that stops it.
 * @param {Hosting} hosting
 */
export function autopilotButton(hosting) {
  const { player } = hosting;
  const element = moveButton(t("autopilot.start"), () => hosting.startAutopilot(paceOf(player.view)));
  const update = () => void (element.hidden = !canRunItself(player.view) || Boolean(player.view.autopilot));
  return { element, update };
}

/**
 * For the room's status.
 * @param {Hosting} hosting
 */
export function autopilotSwitch(hosting) {
  return {
    start: () => hosting.startAutopilot(paceOf(hosting.player.view)),
    stop: () => hosting.stopAutopilot(),
  };
}

/**
 * For Manage. The countdown's length serves Count down too.
 * @param {Hosting} hosting
 */
export function paceControls(hosting) {
  const { player } = hosting;
  const countdown = secondsMenu(t("manageRoom.countdown"), COUNTDOWNS, (seconds) =>
    choose({ countdown: seconds }, { answer_seconds: seconds }),
  );
  const step = secondsMenu(t("autopilot.betweenMoves"), STEPS, (seconds) =>
    choose({ step: seconds }, { step_seconds: seconds }),
  );
  const toggle = moveButton("", () =>
    player.view.autopilot ? hosting.stopAutopilot() : hosting.startAutopilot(paceOf(player.view)),
  );
  const hint = h("p.note", {}, t("autopilot.hint"));
  const element = h("div.inline", {}, countdown.element, step.element, toggle, hint);

  /**
   * @param {Record<string, number>} settings
   * @param {Partial<Pace>} change
   */
  function choose(settings, change) {
    remember("settings", settings);
    if (player.view.autopilot) hosting.startAutopilot({ ...paceOf(player.view), ...change });
    else player.session.changed();
  }

  function update() {
    const room = player.view;
    const pace = paceOf(room);
    element.hidden = room.mode !== "together" || room.phase === "finished";
    step.element.hidden = toggle.hidden = hint.hidden = !canRunItself(room);
    countdown.show(pace.answer_seconds);
    step.show(pace.step_seconds);
    relabel(toggle, room.autopilot ? t("autopilot.stop") : t("autopilot.start"));
  }

  return { element, update };
}

/**
 * @param {string} label
 * @param {number[]} usual
 * @param {(seconds: number) => void} choose
 */
function secondsMenu(label, usual, choose) {
  const menu = h("select", { onchange: () => choose(Number(menu.value)) });

  /** @param {number} seconds A program may have set any number. */
  function show(seconds) {
    const choices = [...new Set([...usual, seconds])].sort((a, b) => a - b);
    redraw(menu, choices, () =>
      choices.map((count) => h("option", { value: count }, t("manageRoom.seconds", { count }))),
    );
    if (Number(menu.value) !== seconds) menu.value = seconds;
  }

  return { element: field(label, menu), show };
}
