// @ts-check
// The check of a board's draws: its layout, and the cases that the server chose on autopilot.

/** @import { DealGame, DealRoom, DealRoomTranscript } from "api" */
/** @import { Drawer } from "../../proof/draws.js" */
/** @import { Proof } from "../game.js" */

import { current } from "../../i18n/language.js";
import { t } from "../../i18n/translate.js";
import { shuffled } from "../../proof/draws.js";
import { openedCases } from "./openings.js";

/** @typedef {DealGame | DealRoom} Board */
/** @typedef {DealRoomTranscript["events"]} Events */

const LAYOUT_NONCE = 0;
const ORDER_NONCE = 1;

/** @type {Proof} */
export const proof = {
  drawsShown: (view) => ({
    cases: Object.fromEntries(openedCases(view).map(({ number, amount }) => [number, amount])),
  }),
  findFault: (view, events, seen, drawer) =>
    wrongLayout(view, events, drawer) ??
    wrongClockCase(view, events, drawer) ??
    unusedAutopilotSeed(events, seen) ??
    unlikeWhatWasShown(view, seen),
  clockCaveats(/** @type {Events} */ moves) {
    const pick = moves.find((event) => event.type === "pick");
    if (pick)
      return [
        t("proof.clock.cases"),
        pick.client_seed ? t("proof.clock.pickWithSeed") : t("proof.clock.pickWithoutSeed"),
      ];
    return moves.some(({ type }) => type === "open") ? [t("proof.clock.cases")] : [];
  },
};

/** @type {(board: Board, events: Events, drawer: Drawer) => string | undefined} */
function wrongLayout({ cases, prizes }, events, drawer) {
  const pick = events.find((event) => event.type === "pick");
  if (!pick) return undefined;
  const drawn = shuffled(prizes, drawer(pick.client_seed, LAYOUT_NONCE));
  const wrong = cases.find(
    ({ amount, label }, place) => drawn[place].amount !== amount || drawn[place].label !== label,
  );
  return wrong && t("proof.fault.wrongCase", { number: wrong.number });
}

/**
 * The server knows what the seeds give, so it must have had no choice of case.
 * @type {(board: Board, events: Events, drawer: Drawer) => string | undefined}
 */
function wrongClockCase({ cases }, events, drawer) {
  let closed = cases.map(({ number }) => number);
  for (const event of events) {
    if (event.type !== "pick" && event.type !== "open") continue;
    if (event.type === "pick") closed = shuffled(closed, drawer(event.client_seed, ORDER_NONCE));
    const chosen = event.type === "pick" ? [event.case] : event.cases.map(({ number }) => number);
    if (event.by === "clock" && String(chosen) !== String(closed[0]))
      return t("proof.fault.clockCase", {
        chosen: new Intl.ListFormat(current.locale).format(chosen.map(String)),
        due: closed[0],
      });
    closed = closed.filter((number) => !chosen.includes(number));
  }
  return undefined;
}

/** @type {(events: Events, seen: {autopilotSeeds?: string[]}) => string | undefined} */
function unusedAutopilotSeed(events, { autopilotSeeds: sent = [] }) {
  const pick = events.find((event) => event.type === "pick");
  const isUnused = pick && sent.length > 0 && !sent.includes(pick.client_seed);
  return isUnused ? t("proof.fault.autopilotSeed") : undefined;
}

/** @type {(board: Board, seen: {cases?: Record<number, number>}) => string | undefined} */
function unlikeWhatWasShown({ cases }, seen) {
  const unlike = Object.entries(seen.cases ?? {}).find(
    ([number, shown]) => cases[Number(number) - 1]?.amount !== shown,
  );
  return unlike && t("proof.fault.caseNotShown", { number: Number(unlike[0]) });
}
