// @ts-check
// Following a televised game: one device enters its cases and the real banker's offers, and sees the odds.

/** @import { FormatEntry } from "api" */

import { t } from "../i18n/translate.js";
import { openQuestion } from "../ui/dialogs.js";
import { h, moveButton } from "../ui/dom.js";
import { displayName } from "../ui/frame.js";

const TELEVISION_BANKERS = ["us-tv", "uk-tv"];
const EPISODE = { draws: "entered", banker: "human" };

/**
 * @param {FormatEntry[]} formats
 * @param {(fields: Record<string, unknown>) => void} start
 */
export function chooseEpisode(formats, start) {
  const shows = formats
    .filter(({ banker }) => TELEVISION_BANKERS.includes(banker))
    .map(({ name }) =>
      moveButton(displayName(name), () => (dialog.close(), start({ format: name, ...EPISODE }))),
    );
  const dialog = openQuestion(t("episodeCard.whichShow"), h("div.row", {}, shows));
}
