// @ts-check
// Keeps a screen that nobody touches from going to sleep. Browsers offer this only over HTTPS, or on localhost.

/** @param {AbortSignal} leaving */
export function stayAwake(leaving) {
  if (!("wakeLock" in navigator)) return;
  /** @type {WakeLockSentinel | null} */
  let lock = null;

  async function ask() {
    if (document.hidden) return;
    // eslint-disable-next-line compat/compat -- a browser without it has returned above
    lock = await navigator.wakeLock.request("screen").catch(() => null); // A low battery may refuse.
    if (leaving.aborted) lock?.release();
  }

  // The browser lets go whenever the tab is hidden.
  document.addEventListener("visibilitychange", ask, { signal: leaving });
  leaving.addEventListener("abort", () => lock?.release());
  ask();
}
