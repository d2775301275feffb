// @ts-check
// A form's place for what went wrong. It empties when anything is typed, or the network comes back.

import { h, setText } from "./dom.js";

/** @param {AbortSignal} leaving */
export function errorLine(leaving) {
  const element = h("p.error", { role: "alert" });

  /** @param {string} reason */
  function report(reason) {
    setText(element, reason);
    if (reason) element.scrollIntoView({ block: "nearest" });
  }

  for (const type of ["input", "online"]) addEventListener(type, () => report(""), { signal: leaving });
  return { element, report };
}
