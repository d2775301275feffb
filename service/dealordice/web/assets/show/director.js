// @ts-check
// Plays the beats of each change, and decides which view is on screen meanwhile. It never touches a request.

/** @import { View } from "../live/types.js" */
/** @import { Beat } from "./beats.js" */

import { changeDuring } from "../live/guard.js";
import { beatsBetween } from "./beats.js";
import { play } from "./speaker.js";

/** @template {View} [V=View] */
export class Director {
  /** The first is on now. @type {Beat[]} */
  #beats = [];
  #timer = 0;
  #role;
  #onChange;

  /**
   * @param {V} first It is shown as it is, so a reload lands on the present.
   * @param {string} role
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(first, role, onChange, signal) {
    this.newest = this.shown = first;
    this.#role = role;
    this.#onChange = onChange;
    // Before the control hears of the click, so that it acts on the present.
    addEventListener("click", (click) => this.#skipOn(click), { signal, capture: true });
    addEventListener("keydown", (press) => isSkipKey(press) && this.#skipOn(press), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @returns {Beat | undefined} */
  get beat() {
    return this.#beats[0];
  }

  get waitsForPress() {
    return this.beat?.seconds === Infinity;
  }

  /**
   * A change with beats of its own cuts short those of the last.
   * @param {V} view
   */
  present(view) {
    const beats = this.#tempo ? beatsBetween(this.newest, view, this.#role !== "watch") : null;
    this.newest = view;
    if (beats?.length === 0) this.#show();
    else this.#start(beats ?? []);
  }

  next() {
    this.#start(this.#beats.slice(1));
  }

  end() {
    this.#start([]);
  }

  /** In seconds to a beat's second. A phone never hurries, or it would tell before the big screen. */
  get #tempo() {
    const styles = getComputedStyle(document.documentElement);
    const isBrief = this.#role !== "seat" && matchMedia("(prefers-reduced-motion: reduce)").matches;
    return parseFloat(styles.getPropertyValue("--tempo")) * (isBrief ? 0.6 : 1);
  }

  /** @param {Event} press */
  #skipOn(press) {
    const isElsewhere = press.target instanceof Element && press.target.closest(".top, dialog");
    if (!this.beat || this.waitsForPress || isElsewhere) return;
    const stop = this.#beats.findIndex(({ opensAct }, place) => place > 0 && opensAct);
    const skip = () => this.#start(stop < 0 ? [] : this.#beats.slice(stop));
    if (press instanceof MouseEvent) changeDuring(press, skip);
    else skip();
  }

  /** @param {Beat[]} beats */
  #start(beats) {
    clearTimeout(this.#timer);
    this.#beats = beats;
    const { seconds = Infinity, sound } = this.beat ?? {};
    if (seconds < Infinity) this.#timer = setTimeout(() => this.next(), seconds * this.#tempo * 1_000);
    if (sound) play(sound);
    this.#show();
  }

  #show() {
    this.shown = /** @type {V} */ (this.beat?.veil?.(this.newest) ?? this.newest);
    this.#onChange();
  }
}

/**
 * On a control, Enter and the space bar make a click instead.
 * @param {KeyboardEvent} press
 */
function isSkipKey({ key, repeat, target }) {
  const isOnControl = target instanceof Element && target.closest("a, button, input, summary");
  return !repeat && (isOnControl ? ["Escape"] : ["Escape", "Enter", " "]).includes(key);
}
