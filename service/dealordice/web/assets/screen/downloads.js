// @ts-check
// A finished room's charts and downloads, in a dialog, so that the podium has the screen to itself.
/** @import { Room } from "../client/views.js" */
/** @import { Screen } from "../games/game.js" */
/** @import { Session } from "../session/session.js" */
import { t } from "../i18n/translate.js";
import { saveSetup } from "../setup/setup-file.js";
import { openDialog } from "../ui/dialogs.js";
import { button, h, setText } from "../ui/dom.js";
import { downloadButton } from "../ui/download.js";

/**
 * @param {Session<Room>} session
 * @param {Screen} screen
 */
export function openDownloads(session, { charts, downloads }) {
  const { path, token } = session.feed;
  const error = h("p.error", { role: "alert" });
  const files = [
    ...(downloads?.(session) ?? [{ label: t("roomResults.resultsForExcel"), part: "results.xlsx" }]),
    { label: t("roomResults.transcript"), part: "transcript" },
  ];
  const buttons = files.map(({ label, part }, place) => {
    const file = { path: `${path}/${part}`, token, name: t("gamePage.transcriptFile") };
    return downloadButton(label, file, (reason) => setText(error, reason), place ? "plain" : "gold");
  });
  const save = () =>
    saveSetup(path, token, session.title).catch((problem) => setText(error, problem.message));
  const contents = [
    h("div.row", {}, buttons, session.role === "host" && button(t("ownedRooms.save"), save)),
    error,
    charts?.(session),
  ];
  openDialog(t("roomResults.chartsAndDownloads"), contents).element.classList.toggle(
    "charts",
    Boolean(charts),
  );
}
