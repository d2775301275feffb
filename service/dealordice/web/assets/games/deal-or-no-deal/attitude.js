// @ts-check
// The attitude to risk that this browser has chosen. Advice and reviews both use it, so that they agree.

import { has, t } from "../../i18n/translate.js";
import { recall, remember } from "../../client/memory.js";

/** Each is a risk aversion, as the API takes it. */
export const ATTITUDES = [0, 1, 2, 5];

const USUAL = 1;
const SAVED = "odds";

/** @returns {number} */
export function chosenAttitude() {
  const { riskAversion } = recall(SAVED);
  return ATTITUDES.includes(riskAversion) ? riskAversion : USUAL;
}

/** @param {number} riskAversion */
export function chooseAttitude(riskAversion) {
  remember(SAVED, { riskAversion });
}

/** @param {number} riskAversion */
export function attitudeName(riskAversion) {
  return has(`attitudes.${riskAversion}`)
    ? t(`attitudes.${riskAversion}`)
    : t("attitudes.unnamed", { riskAversion });
}
