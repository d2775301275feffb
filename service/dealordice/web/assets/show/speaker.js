// @ts-check
// Whether this page makes sounds, and the button that says so. The sounds themselves are fetched only once they are wanted.

import { t } from "../i18n/translate.js";
import { recall, remember } from "../client/memory.js";
import { h, svg } from "../ui/dom.js";

/** @type {{context: AudioContext, sounds?: typeof import("./sounds.js")} | undefined} */
let speaker;
let isOn = false;

/** @param {string} name */
export function play(name) {
  if (isOn && !document.hidden && speaker?.context.state === "running")
    speaker.sounds?.sound(speaker.context, name);
}

/**
 * A big screen or a lone game has sound unless it was muted, and a phone in a room only if it was asked for.
 * @param {"screen" | "phone"} device
 * @param {AbortSignal} leaving
 */
export function soundButton(device, leaving) {
  const setting = `${device}Sound`;
  const icon = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M3 9h4l5-4.5v15L7 15H3z", fill: "currentColor" }),
    svg("path", { class: "waves", d: "M15.5 8.5a5 5 0 0 1 0 7M18.3 5.7a9 9 0 0 1 0 12.6" }),
    svg("path", { class: "cross", d: "m16 9 6 6m0-6-6 6" }),
  );
  const onclick = () => (remember("settings", { [setting]: !isOn }), update(), wake());
  const label = t("frame.sound");
  const button = h("button.sound", { type: "button", "aria-label": label, title: label, onclick }, icon);

  function update() {
    isOn = recall("settings")[setting] ?? device === "screen";
    button.setAttribute("aria-pressed", String(isOn));
  }

  update();
  for (const type of ["click", "keydown"]) addEventListener(type, wake, { signal: leaving, capture: true });
  if (navigator.userActivation?.hasBeenActive) wake();
  return button;
}

/** Browsers let a page make sounds only after a press. */
async function wake() {
  if (!isOn) return;
  speaker ??= { context: new AudioContext() };
  speaker.context.resume();
  speaker.sounds ??= await import("./sounds.js").catch(() => undefined);
}
