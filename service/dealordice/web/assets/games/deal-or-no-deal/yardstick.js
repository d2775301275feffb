// @ts-check
// The attitude to risk and the wealth by which advice and reviews judge. A room has one, which its host sets, so that
// every screen agrees. A lone game goes by this browser's.
/** @import { Yardstick } from "api" */
/** @import { Session } from "../../session/session.js" */
import { recall, remember } from "../../client/memory.js";
import { has, t } from "../../i18n/translate.js";
import { Player } from "../../session/player.js";
import { field, h, redraw } from "../../ui/dom.js";

/** Each is a risk aversion, as the API takes it. */
const ATTITUDES = [0, 1, 2, 5];
const USUAL = 1;
const SAVED = "odds";

/**
 * @param {Session<any>} session
 * @returns {Yardstick}
 */
export function yardstickOf({ feed }) {
  return feed.view.yardstick ?? { risk_aversion: recall(SAVED).riskAversion ?? USUAL, wealth: null };
}

/** @param {Session<any>} session */
export function yardstickQuery(session) {
  const { risk_aversion, wealth } = yardstickOf(session);
  return `risk_aversion=${risk_aversion}${wealth === null ? "" : `&wealth=${wealth}`}`;
}

/**
 * @param {Session<any>} session
 * @param {Partial<Yardstick>} change
 */
export async function setYardstick(session, change) {
  const { feed } = session;
  const changed = { ...yardstickOf(session), ...change };
  if (feed.view.yardstick) {
    const host = new Player(session, feed, "host", feed.token);
    await session.sendOnce(host.prepare("yardstick", changed, t("odds.attitude")));
  } else remember(SAVED, { riskAversion: changed.risk_aversion });
  session.changed();
}

/**
 * @param {Session<any>} session
 * @param {() => void} [changed]
 */
export function attitudeMenu(session, changed) {
  const isRooms = Boolean(session.feed.view.yardstick);
  const disabled = isRooms && session.role !== "host";
  const onchange = () =>
    setYardstick(session, { risk_aversion: Number(menu.value) })
      .then(update)
      .then(changed);
  const menu = h("select", { disabled, onchange });

  function update() {
    const { risk_aversion: chosen } = yardstickOf(session);
    const choices = [...new Set([...ATTITUDES, chosen])].sort((a, b) => a - b); // A program may have set any.
    redraw(menu, choices, () => choices.map((value) => h("option", { value }, attitudeName(value))));
    if (menu.value !== String(chosen)) menu.value = chosen;
  }

  update();
  const hint = isRooms ? t("odds.roomsAttitudeHint") : t("odds.attitudeHint");
  return { element: field(t("odds.attitude"), menu, hint), update };
}

/** @param {number} riskAversion */
export function attitudeName(riskAversion) {
  return has(`attitudes.${riskAversion}`)
    ? t(`attitudes.${riskAversion}`)
    : t("attitudes.unnamed", { riskAversion });
}
