// Notes what this browser saw and sent during play, so that the transcript can be held to it afterwards.

import { recall, remember, rememberObserved } from "../live/memory.js";

const MOST_ROLLS = 1_000; // A browser's storage is small, and the tokens are in it too.
const latest = (byNumber) => Object.fromEntries(Object.entries(byNumber).slice(-MOST_ROLLS));

/** What was seen first is never replaced. A commitment counts only if it came before the first draw. */
export function witnessView(view) {
  const { id, fairness, last_roll: roll, cases = [] } = view;
  const seen = recall(id);
  const opened = cases.filter(({ state }) => state === "opened").map(({ number, amount }) => [number, amount]);
  rememberObserved(id, {
    commitment: seen.commitment ?? (fairness?.client_seed === null ? fairness.commitment : undefined),
    dice: latest({ ...(roll && { [roll.roll]: roll.dice }), ...seen.dice }),
    cases: { ...Object.fromEntries(opened), ...seen.cases },
  });
}

export function witnessSeed({ id, version }, seed) {
  remember(id, { seeds: latest({ ...recall(id).seeds, [version]: seed }) });
}
