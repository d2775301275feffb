// An input answers only the question that the person has seen.
//
// Every control that makes a move has `data-move`, which is "false" while it cannot be used. All of them ignore
// presses for a moment after anything new appears under the pointer, and for as long as a move is waiting.

let readyAt = 0;
const holds = new Set();
let timer;

/** Call it when the question changes. `length` counts in the style sheet's --reading-time. */
export function pause(length = 1) {
  const seconds = parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--reading-time"));
  readyAt = Math.max(readyAt, performance.now() + length * seconds * 1_000);
  markControls();
}

/** They are held for as long as there is any `reason`. */
export function holdControls(reason, applies) {
  holds[applies ? "add" : "delete"](reason);
  markControls();
}

export function setUsable(control, usable) {
  if (control.dataset.move !== String(usable)) control.dataset.move = usable;
}

function isUsable(control, time) {
  return !holds.size && time >= readyAt && control.dataset.move !== "false";
}

/** With aria-disabled, because a disabled button would drop the keyboard's focus. */
function markControls() {
  const now = performance.now();
  for (const control of document.querySelectorAll("[data-move]")) control.setAttribute("aria-disabled", !isUsable(control, now));
  clearTimeout(timer);
  if (now < readyAt) timer = setTimeout(markControls, readyAt - now);
}

// Enter in a form's field comes here too, as a click on the form's button.
function screenClick(event) {
  const control = event.target.closest("[data-move]");
  if (!control || isUsable(control, event.timeStamp)) return;
  event.preventDefault();
  event.stopPropagation();
}

function screenKey(event) {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
}

addEventListener("click", screenClick, { capture: true });
addEventListener("keydown", screenKey, { capture: true });
new MutationObserver(markControls).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-move"] });
