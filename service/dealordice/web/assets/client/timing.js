// Waiting, and not doing the same work twice at once.

/** How long a part of the page that could not be fetched waits before it tries again. */
export const RETRY_DELAY_MS = 3_000;

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** However often it is called while `work` runs, that runs just once more. */
export function coalesced(work) {
  let running, wanted;
  async function run() {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = undefined;
    }
  }
  return () => {
    wanted = true;
    return (running ??= run());
  };
}
