// What follows any finished game: the check of its draws, and where to go next.

import { get, server } from "./api.js";
import { h, setText } from "./dom.js";
import { findFault } from "./fairness.js";
import { recall } from "./memory.js";

export function ending(session) {
  const verdict = h("p.proof", { role: "status" }, "Checking the draws…");
  check(session).then(({ passed, text }) => {
    verdict.dataset.passed = passed;
    setText(verdict, text);
  });
  const links = h(
    "div.row",
    {},
    h("a.button.gold", { href: "#/" }, "Play again"),
    h("a.button.plain", { href: `${server}/v1/${session.path}/transcript`, download: "transcript.json" }, "Transcript"),
  );
  return h("div.ending", {}, session.role !== "watch" && links, verdict);
}

async function check({ game, id, path }) {
  let events;
  try {
    ({ events } = await get(`${path}/transcript`));
  } catch {
    return { passed: "unknown", text: "The draws could not be fetched. Reload to check them." };
  }
  const saved = recall(id);
  const fault = findFault(game, events, saved);
  if (fault) return { passed: "no", text: `This game fails the check. ${fault}` };
  const text = saved.commitment
    ? `Checked in this browser: every draw follows from the commitment made at the start (${saved.commitment.slice(0, 12)}…).`
    : "The draws agree with the seeds. This browser missed the start, so that shows consistency only.";
  return { passed: "yes", text: game.fairness.seeded ? `${text} The seed was chosen by the game's creator.` : text };
}
