// @ts-check
// Plays the beats of each change, and decides which view is on screen meanwhile. It never touches a request.

/** @import { View } from "../client/views.js" */
/** @import { Game } from "../games/game.js" */

import { isRoom } from "../client/views.js";
import { changeDuring } from "../ui/guard.js";
import { PODIUM } from "./podium-beats.js";
import { play } from "./speaker.js";

/**
 * A moment of the show. Every device works out the same ones, so screens and phones keep in step.
 * @typedef {object} Beat
 * @property {string} name
 * @property {number} seconds
 * @property {string} [sound]
 * @property {(newest: any) => View} [veil] Gives what may be shown meanwhile, if the newest view would tell too much.
 * @property {boolean} [opensAct] A press that skips stops here.
 * @property {any} [subject] What the game shows at it.
 * @property {"great" | "good" | "bad" | "awful"} [mood]
 */

/** @template {View} [V=View] */
export class Director {
  /** The first is on now. @type {Beat[]} */
  #beats = [];
  #timer = 0;
  #game;
  #role;
  #onChange;

  /**
   * @param {Game} game
   * @param {V} first It is shown as it is, so a reload lands on the present.
   * @param {string} role
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(game, first, role, onChange, signal) {
    this.newest = this.shown = first;
    this.#game = game;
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

  /**
   * A change with beats of its own cuts short those of the last.
   * @param {V} view
   */
  present(view) {
    const beats = this.#tempo ? this.#beatsBetween(this.newest, view) : null;
    this.newest = view;
    if (beats?.length === 0) this.#show();
    else this.#start(beats ?? []);
  }

  /**
   * @param {V} before
   * @param {V} after
   */
  #beatsBetween(before, after) {
    const beats = this.#game.beatsBetween(before, after);
    const endsRoom = isRoom(after) && before.phase !== "finished" && after.phase === "finished";
    return beats && endsRoom ? [...beats, ...PODIUM] : beats;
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
    if (!this.beat || isElsewhere) return;
    const stop = this.#beats.findIndex(({ opensAct }, place) => place > 0 && opensAct);
    const skip = () => this.#start(stop < 0 ? [] : this.#beats.slice(stop));
    if (press instanceof MouseEvent) changeDuring(press, skip);
    else skip();
  }

  /** @param {Beat[]} beats */
  #start(beats) {
    clearTimeout(this.#timer);
    this.#beats = beats;
    const { seconds, sound } = this.beat ?? {};
    if (seconds) this.#timer = setTimeout(() => this.#start(beats.slice(1)), seconds * this.#tempo * 1_000);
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
