// @ts-check
// The headline of a board, a game's or a room's. Only whoever makes the moves is called "you".

/** @import { DealGame, DealResult, DealRoom, OfferFields } from "api" */

import { t } from "../i18n/translate.js";
import { money } from "../ui/money.js";

/** @typedef {DealGame | DealRoom} Board */

/**
 * By board, the cases known to be open and the latest to open. A view doesn't say which was last.
 * @type {Map<string, {known: number[], latest?: number}>}
 */
const openings = new Map();

/**
 * @param {Board} view
 * @param {string} role "player", "banker", "host", "seat" or "watch".
 */
export function boardMessage(view, role) {
  const latest = latestOpening(view);
  const sentences = "seats" in view ? inRoom(view, role === "host", latest) : inGame(view, role, latest);
  return sentences.filter(Boolean).join(" ");
}

/**
 * A room's board plays on after everyone has dealt, but its prompts then ask nobody.
 * @param {Board} view
 */
export function everyoneHasDealt(view) {
  return "seats" in view && view.seats > 0 && view.prompt?.expected === 0;
}

/**
 * @param {DealGame} game
 * @param {string} role
 * @param {string | undefined} latest
 */
function inGame(game, role, latest) {
  const context = role === "player" ? "you" : "player";
  const held = game.held_case ?? 0;
  const taken = game.offers.find(({ accepted }) => accepted);
  const later = game.later_offers.at(-1);
  const missed =
    taken &&
    later &&
    t(`dealGame.wouldHaveOffered.${context}`, {
      offer: offerText(game, later),
      taken: offerText(game, taken),
    });
  const lastMissed = later?.round === game.round && missed;

  function roundOpening() {
    if (!game.offers.length) return t(`dealGame.picked.${context}`, { held });
    return missed || (taken ? t("dealGame.dealt", { offer: offerText(game, taken) }) : t("dealGame.noDeal"));
  }

  switch (game.phase) {
    case "pick":
      return [t(`dealGame.pick.${context}`, { last: game.cases.length })];
    case "open":
      return [roundIsNew(game) ? roundOpening() : latest, leftToOpen(game, role === "player")];
    case "offer":
      return [latest, taken ? t("dealBoard.callingAfterDeal") : bankersTurn(game, role === "banker")];
    case "decide":
      return [t("dealBoard.offers", { offer: lastOffer(game) })];
    case "swap":
      return [t(`dealGame.swap.${context}`, { held, other: otherCase(game) })];
    case "reveal":
      return [lastMissed, t(`dealGame.reveal.${context}`, { held })];
    default:
      return [lastMissed, ...(game.result ? closing(game, game.result, context) : [])];
  }
}

/**
 * @param {DealGame} game
 * @param {DealResult} result
 * @param {"you" | "player"} context
 */
function closing(game, result, context) {
  const held = prizeName(game, { amount: result.held_amount, label: result.held_label });
  const offer = lastOffer(game);
  const dealt = result.outcome === "deal";
  const prize = dealt ? offer : held;
  // The game for classrooms always congratulates.
  const isHardLuck = result.verdict === "lost" && game.rules.format !== "ten-case";
  const opening = isHardLuck
    ? t(`dealEnding.hardLuck.${context}`, { prize })
    : t(`dealEnding.congratulations.${context}`, { prize });
  if (dealt) {
    const reveal = {
      won: () => t(`dealEnding.beatBanker.${context}`, { held }),
      lost: () => t(`dealEnding.bankerWins.${context}`, { held }),
      tie: () => t(`dealEnding.tie.${context}`, { held }),
    };
    return [opening, reveal[result.verdict]()];
  }
  if (result.other_amount === null) return [opening, t("dealEnding.lastOffer", { offer })];
  const other = prizeName(game, { amount: result.other_amount, label: result.other_label });
  return [
    opening,
    result.swapped
      ? t(`dealEnding.swapped.${context}`, { held, other })
      : t(`dealEnding.kept.${context}`, { held, other }),
  ];
}

/**
 * @param {DealRoom} room
 * @param {boolean} isHost
 * @param {string | undefined} latest
 */
function inRoom(room, isHost, latest) {
  const context = isHost ? "host" : "others";
  const held = room.held_case ?? 0;
  const allDealt = everyoneHasDealt(room);
  if (room.mode === "apart")
    return [room.phase === "finished" ? t("dealRoom.closed") : t("dealRoom.ownGames")];

  function roundOpening() {
    const offer = room.offers.at(-1);
    if (!offer) return t("dealRoom.picked", { held });
    return t("dealRoom.split", {
      dealt: offer.deals ?? 0,
      playing: (offer.no_deals ?? 0) + (offer.silent ?? 0),
    });
  }

  switch (room.phase) {
    case "pick":
      return [t(`dealRoom.pick.${context}`, { last: room.cases.length })];
    case "open":
      return [roundIsNew(room) ? roundOpening() : latest, leftToOpen(room, isHost)];
    case "offer":
      return [latest, bankersTurn(room, false)];
    case "decide": {
      const offer = lastOffer(room);
      return [allDealt ? t("dealRoom.wouldHaveOffered", { offer }) : t("dealBoard.offers", { offer })];
    }
    case "swap":
      return [allDealt ? t("dealRoom.lastTwo") : t("dealRoom.swap", { held, other: otherCase(room) })];
    case "reveal":
      return [t(`dealRoom.reveal.${context}`, { held })];
    default: {
      if (!held) return [t("dealRoom.closedBeforePick")];
      const { amount, label } = room.cases[held - 1];
      if (amount === null) return [t("dealRoom.closedBeforeReveal")];
      return [t("dealRoom.heldCaseHad", { held, prize: prizeName(room, { amount, label }) })];
    }
  }
}

/**
 * Nothing if this page didn't see a case open, or if that opening was undone.
 * @param {Board} view
 */
function latestOpening(view) {
  const opened = view.cases.filter(({ state }) => state === "opened");
  const known = opened.map(({ number }) => number);
  const before = openings.get(view.id) ?? { known };
  const latest = known.find((number) => !before.known.includes(number)) ?? before.latest;
  openings.set(view.id, { known, latest });
  const { number, amount, label } = opened.find(({ number }) => number === latest) ?? {};
  if (!number || amount == null) return undefined;
  return t("dealBoard.caseHad", { number, prize: prizeName(view, { amount, label }) });
}

/** @param {Board} view */
function roundIsNew({ left_to_open, rules, round }) {
  return left_to_open === rules.rounds[round - 1];
}

/**
 * @param {Board} view
 * @param {boolean} opensThem
 */
function leftToOpen(view, opensThem) {
  const count = view.left_to_open;
  if (!opensThem) return t("dealBoard.leftToOpen", { count });
  return roundIsNew(view) ? t("dealBoard.open", { count }) : t("dealBoard.openMore", { count });
}

/**
 * @param {Board} view
 * @param {boolean} isBanker
 */
function bankersTurn({ rules }, isBanker) {
  if (isBanker) return t("dealBoard.makeOffer");
  return rules.banker === "human" ? t("dealBoard.thinking") : t("dealBoard.calling");
}

/** @param {Board} view */
function otherCase({ cases }) {
  return cases.find(({ state }) => state === "closed")?.number ?? 0;
}

/** @param {Board} view */
function lastOffer(view) {
  return offerText(view, view.offers[view.offers.length - 1]);
}

/**
 * A label may say anything, so an offer is always given with its amount.
 * @param {Board} view
 * @param {OfferFields} offer
 */
function offerText({ rules }, { amount, label }) {
  const sum = money(amount, rules.currency);
  return label ? t("dealBoard.labelledOffer", { amount: sum, label }) : sum;
}

/**
 * @param {Board} view
 * @param {{amount: number, label?: string | null}} prize
 */
function prizeName({ rules }, { amount, label }) {
  return label || money(amount, rules.currency);
}
