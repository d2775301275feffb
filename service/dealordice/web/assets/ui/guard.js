// @ts-check
// An input answers only the question that the person has seen.
//
// Every control that makes a move has `data-move`, which is "false" while it cannot be used. A control ignores presses
// for a moment after it is pressed, and after it appears or changes its meaning. One with `data-repeatable`, such as
// a spot for chips, means the same at every question and may be pressed again at once.

import { setText } from "./dom.js";

/** @typedef {(control: HTMLElement) => boolean} Selection */

/** @type {{covers: Selection, until: number}[]} */
let pauses = [];
const holds = new Set();
let timer = 0;
// A press carries its own time, and on a busy device it is handled later. A pause is kept this long for such a press.
const LATE_PRESS_MS = 5_000;
const REFUSAL_MS = 350;

/**
 * Pauses every control, for when a page or a dialog comes or goes.
 * @param {number} length In the style sheet's --reading-time.
 * @param {Selection} covers
 */
export function pause(length = 1, covers = () => true) {
  const seconds = parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--reading-time"));
  const now = performance.now();
  pauses = pauses.filter(({ until }) => until > now - LATE_PRESS_MS);
  pauses.push({ covers, until: now + length * seconds * 1_000 });
  markControls();
}

/** For when the question changes. */
export function pauseAnswers(length = 1) {
  pause(length, (control) => control.matches("main :not([data-repeatable])"));
}

/**
 * Makes a change in the midst of a click. The click goes on, unless the change has taken its control away or given it
 * another meaning. The second half of a double click changes nothing.
 * @param {MouseEvent} click
 * @param {() => void} change
 */
export function changeDuring(click, change) {
  const control = controlOf(click);
  if (isPaused(control ?? document.body, click.timeStamp)) return;
  const label = control?.textContent;
  change();
  if (!control) return;
  const meansTheSame = control.hasAttribute("data-repeatable") || control.textContent === label;
  if (!meansTheSame || !control.isConnected || control.dataset.move === "false") click.stopPropagation();
}

/** @param {Element} element A control, or a part of the page whose controls have changed. */
export function pauseWithin(element) {
  pause(1, (control) => element.contains(control));
}

/**
 * For a control whose label says what it does, when something other than the person's own input changes that.
 * @param {HTMLElement} control
 * @param {string} label
 */
export function relabel(control, label) {
  if (control.textContent === label) return;
  setText(control, label);
  pauseWithin(control);
}

/**
 * Every control is held for as long as any `reason` applies.
 * @param {unknown} reason
 * @param {boolean} applies
 */
export function holdControls(reason, applies) {
  holds[applies ? "add" : "delete"](reason);
  markControls();
}

/**
 * @param {HTMLElement} control
 * @param {boolean} usable
 */
export function setUsable(control, usable) {
  if (control.dataset.move !== String(usable)) control.dataset.move = String(usable);
}

/**
 * @param {HTMLElement} control
 * @param {number} time
 */
function isUsable(control, time) {
  return !holds.size && !isPaused(control, time) && control.dataset.move !== "false";
}

/**
 * @param {HTMLElement} control
 * @param {number} time
 */
function isPaused(control, time) {
  return pauses.some(({ covers, until }) => time < until && covers(control));
}

/** With aria-disabled, because a disabled button would drop the keyboard's focus. */
function markControls() {
  const now = performance.now();
  for (const control of document.querySelectorAll("[data-move]")) {
    if (control instanceof HTMLElement)
      control.setAttribute("aria-disabled", String(!isUsable(control, now)));
  }
  const ends = pauses.map(({ until }) => until).filter((until) => until > now);
  clearTimeout(timer);
  if (ends.length) timer = setTimeout(markControls, Math.min(...ends) - now);
}

/** @param {Event} event */
function controlOf({ target }) {
  const control = target instanceof Element && target.closest("[data-move]");
  return control instanceof HTMLElement ? control : null;
}

/**
 * Enter in a form's field comes here too, as a click on the form's button.
 * @param {MouseEvent} event
 */
function screenClick(event) {
  const control = controlOf(event);
  if (control ? isUsable(control, event.timeStamp) : !repeatsIntoDialog(event)) return;
  if (control && event.detail < 2 && control.dataset.move !== "false") showRefusal(control);
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A press that is not taken must be seen not to be.
 * @param {HTMLElement} control
 */
function showRefusal(control) {
  const dimming = { filter: ["brightness(0.35)", "none"] };
  const shaking = { transform: ["none", "translateX(-4px)", "translateX(4px)", "translateX(-4px)", "none"] };
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  control.animate(isStill ? dimming : { ...dimming, ...shaking }, REFUSAL_MS);
}

/**
 * The second half of a double click was not meant for the dialog that the first half opened.
 * @param {MouseEvent} click
 */
function repeatsIntoDialog({ target, detail: clicks, timeStamp }) {
  const dialog = target instanceof Element ? target.closest("dialog") : null;
  return clicks > 1 && dialog !== null && isPaused(dialog, timeStamp);
}

/**
 * A move may shift the layout, so whatever comes to lie under the pointer is paused too.
 * @param {MouseEvent} event
 */
function pauseAfterClick(event) {
  const pressed = controlOf(event);
  if (!pressed || pressed.hasAttribute("data-repeatable")) return;
  pause(1, (control) => control === pressed || control === document.body);
  pauseUnder(event);
}

/** @param {MouseEvent} click */
export function pauseUnder(click) {
  pause(1, (control) => liesUnder(control, click));
}

/**
 * @param {HTMLElement} control
 * @param {MouseEvent} click
 */
function liesUnder(control, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return left < x && x < right && top < y && y < bottom;
}

/** @param {KeyboardEvent} event */
function screenKey(event) {
  if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement))
    event.preventDefault();
}

addEventListener("click", screenClick, { capture: true });
addEventListener("click", pauseAfterClick);
addEventListener("keydown", screenKey, { capture: true });
new MutationObserver(markControls).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-move"],
});
