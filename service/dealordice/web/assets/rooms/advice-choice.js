// @ts-check
// The host's choice of when Odds gives its advice.

/** @import { Session } from "../live/session.js" */
/** @import { Room } from "../live/types.js" */

import { t } from "../i18n/translate.js";
import { allowEarlyAdvice, allowsEarlyAdvice } from "../live/early-advice.js";
import { checkField, h } from "../ui/dom.js";

/** @param {Session<Room>} session */
export function adviceChoice(session) {
  const { id } = session.feed.view;
  const onchange = () => (allowEarlyAdvice(id, !input.checked), session.changed());
  const input = h("input", { type: "checkbox", checked: !allowsEarlyAdvice(id), onchange });
  return checkField(t("heldAdvice.choice"), input, t("heldAdvice.choiceHint"));
}
