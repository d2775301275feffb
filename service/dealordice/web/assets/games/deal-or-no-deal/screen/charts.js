// @ts-check
// A finished room's charts: each player's decisions, the room's risk aversion, and how it split at each offer.

/** @import { DealRoom, RoomReview } from "api" */

import { getSlowly, url } from "../../../client/api.js";
import { recall, remember } from "../../../client/memory.js";
import { pathOf } from "../../../client/views.js";
import { t } from "../../../i18n/translate.js";
import { downloadLink, field, h, setText, show } from "../../../ui/dom.js";
import { money, readAmount } from "../../../ui/money.js";
import { remote } from "../../../ui/remote.js";
import { chosenAttitude } from "../attitude.js";
import { splits } from "../splits.js";
import { aversionChart } from "./aversion-chart.js";
import { decisionList } from "./decision-list.js";

const MOST_DECISIONS_IN_A_WORKBOOK = 200_000;
const LEAST_WEALTH = 0.01;
const MOST_WEALTH = 100_000_000_000;

/**
 * The workbook has every decision too, if they fit. It, the chart and the list judge them by the wealth that is typed here.
 * @param {DealRoom} room
 * @param {HTMLElement} links
 * @param {HTMLAnchorElement} workbook
 */
export function charts(room, links, workbook) {
  const { currency } = room.rules;
  const fits = room.seats * room.rules.rounds.length <= MOST_DECISIONS_IN_A_WORKBOOK;
  const decisions = fits
    ? workbook
    : links.appendChild(downloadLink(t("roomResults.decisionsForExcel"), "", "plain"));
  const address = url(`${pathOf(room)}/${fits ? "results.xlsx?decisions=true" : "review.csv?format=excel"}`);
  const attitude = `&risk_aversion=${chosenAttitude()}`;
  const chart = remote();
  const list = h("div");
  // It starts closed, since it names people and this may be on the projector.
  const players = h("details.decision-list", {}, h("summary", {}, t("decisionList.heading")), list);
  const error = h("p.error", { role: "alert" });
  const input = h("input", {
    inputmode: "decimal",
    autocomplete: "off",
    placeholder: t("roomResults.defaultWealth"),
    value: recall(room.id).wealth,
    oninput: () => (pointLink(), setText(error, "")),
    onchange: drawChart,
  });

  /** The link follows each key, so that it never gives decisions for another wealth than the field shows. */
  function pointLink() {
    const { query, problem } = readWealth(input.value, currency);
    decisions.setAttribute("aria-disabled", String(Boolean(problem)));
    if (problem) decisions.removeAttribute("href");
    else decisions.href = address + attitude + query;
  }

  function drawChart() {
    const { wealth, query, problem } = readWealth(input.value, currency);
    setText(error, problem ?? "");
    chart.element.hidden = Boolean(problem);
    players.hidden = true;
    if (problem) return;
    remember(room.id, { wealth });
    chart.load(() => getSlowly(`${pathOf(room)}/review?limit=1000${attitude}${query}`), drawReview);
  }

  /** @param {RoomReview} review */
  function drawReview(review) {
    show(list, decisionList(review, currency));
    players.hidden = chart.element.hidden;
    return aversionChart(review, currency);
  }

  pointLink();
  drawChart();
  const rounds = splits(room);
  return [
    links,
    field(t("roomResults.wealth"), input, t("roomResults.wealthHint")),
    error,
    players,
    h("h3", {}, t("aversionChart.heading")),
    chart.element,
    rounds.length > 0 && [h("h3", {}, t("roomResults.offerByOffer")), rounds],
  ];
}

/**
 * @param {string} typed
 * @param {string} currency
 * @returns {{wealth?: number, query?: string, problem?: string}}
 */
function readWealth(typed, currency) {
  if (!typed.trim()) return { query: "" };
  const { amount: wealth, problem } = readAmount(typed, currency);
  if (wealth === undefined) return { problem };
  if (wealth >= LEAST_WEALTH && wealth <= MOST_WEALTH) return { wealth, query: `&wealth=${wealth}` };
  const bounds = { least: money(LEAST_WEALTH, currency), most: money(MOST_WEALTH, currency) };
  return { problem: t("roomResults.wealthOutOfRange", bounds) };
}
