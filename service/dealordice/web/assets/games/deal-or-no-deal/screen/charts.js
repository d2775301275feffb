// @ts-check
// A finished room's charts: how it split at each offer, and for its host, how each player decided.
/** @import { DealRoom, RoomReview } from "api" */
/** @import { Session } from "../../../session/session.js" */
import { t } from "../../../i18n/translate.js";
import { field, h, setText } from "../../../ui/dom.js";
import { money, readAmount } from "../../../ui/money.js";
import { remote } from "../../../ui/remote.js";
import { splits } from "../splits.js";
import { attitudeMenu, setYardstick, yardstickOf } from "../yardstick.js";
import { decisionList } from "./decision-list.js";
import { styleChart } from "./style-chart.js";

const MOST_DECISIONS_IN_A_WORKBOOK = 200_000;
const LEAST_WEALTH = 0.01;
const MOST_WEALTH = 100_000_000_000;

/**
 * The host's workbook has every decision too, if they fit.
 * @param {Session<DealRoom>} session
 */
export function downloads({ role, feed: { view: room } }) {
  const workbook = { label: t("roomResults.resultsForExcel"), part: "results.xlsx" };
  if (role !== "host") return [workbook];
  if (room.seats * room.rules.rounds.length <= MOST_DECISIONS_IN_A_WORKBOOK)
    return [{ ...workbook, part: "results.xlsx?decisions=true" }];
  return [workbook, { label: t("roomResults.decisionsForExcel"), part: "review.csv?format=excel" }];
}

/** @param {Session<DealRoom>} session */
export function charts(session) {
  const rounds = splits(session.feed.view);
  return [
    session.role === "host" && decisions(session),
    rounds.length > 0 && [h("h3", {}, t("roomResults.offerByOffer")), rounds],
  ];
}

/** @param {Session<DealRoom>} session */
function decisions(session) {
  const review = remote();
  const load = () => review.load(() => session.feed.read("review?limit=1000"), draw);

  /** @param {RoomReview} found */
  function draw(found) {
    const list = h("div", {}, decisionList(found, session.currency));
    return [
      styleChart(found, session.currency),
      // It starts closed, since it names people and this may be on the projector.
      h("details.decision-list", {}, h("summary", {}, t("decisionList.heading")), list),
    ];
  }

  load();
  const yardstick = h("div.pair", {}, attitudeMenu(session, load).element, wealthField(session, load));
  return [
    h("h3", {}, t("styleChart.heading")),
    review.element,
    h("details", {}, h("summary", {}, t("roomResults.yardstick")), session.noticeElement(), yardstick),
  ];
}

/**
 * @param {Session<DealRoom>} session
 * @param {() => void} changed
 */
function wealthField(session, changed) {
  const error = h("p.error", { role: "alert" });
  const input = h("input", {
    inputmode: "decimal",
    autocomplete: "off",
    placeholder: t("roomResults.defaultWealth"),
    value: yardstickOf(session).wealth,
    oninput: () => setText(error, ""),
    onchange,
  });

  async function onchange() {
    const { wealth, problem } = readWealth(input.value, session.currency);
    if (problem) return setText(error, problem);
    await setYardstick(session, { wealth });
    changed();
  }

  return h("div", {}, field(t("roomResults.wealth"), input, t("roomResults.wealthHint")), error);
}

/**
 * @param {string} typed
 * @param {string} currency
 * @returns {{wealth?: number | null, problem?: string}}
 */
function readWealth(typed, currency) {
  if (!typed.trim()) return { wealth: null };
  const { amount: wealth, problem } = readAmount(typed, currency);
  if (wealth === undefined) return { problem };
  if (wealth >= LEAST_WEALTH && wealth <= MOST_WEALTH) return { wealth };
  const bounds = { least: money(LEAST_WEALTH, currency), most: money(MOST_WEALTH, currency) };
  return { problem: t("roomResults.wealthOutOfRange", bounds) };
}
