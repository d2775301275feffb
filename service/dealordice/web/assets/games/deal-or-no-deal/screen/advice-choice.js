// @ts-check
// The host's choice of when Odds gives its advice. A screen whose link did not say gives none on an open offer.

/** @import { Session } from "../../../session/session.js" */
/** @import { Room } from "../../../client/views.js" */

import { t } from "../../../i18n/translate.js";
import { linkOptions, setLinkOptions } from "../../../client/links.js";
import { checkField, h } from "../../../ui/dom.js";

/** @param {Session<Room>} session */
export function adviceChoice(session) {
  const { id } = session.feed.view;
  const onchange = () => (
    setLinkOptions(id, { advice: input.checked ? "late" : "early" }),
    session.changed()
  );
  const input = h("input", { type: "checkbox", checked: linkOptions(id).advice !== "early", onchange });
  return checkField(t("heldAdvice.choice"), input, t("heldAdvice.choiceHint"));
}
