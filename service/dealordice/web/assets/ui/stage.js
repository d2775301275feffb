// The frame of every view that asks something: the question, a board that may scroll, and the buttons.

import { t } from "../i18n/translate.js";
import { h, setText } from "./dom.js";

export function headline(...above) {
  const progress = h("p.progress");
  const message = h("p.message");
  return {
    element: h("div.headline", {}, above, h("div.words", {}, progress, h("div", { role: "status" }, message))),
    update(progressText, messageText) {
      setText(progress, progressText);
      setText(message, messageText);
      message.style.setProperty("--letters", messageText.length);
    },
  };
}

export function stage(style, top, board, controls) {
  return h(
    `div.stage.${style}`,
    {},
    top,
    h("div.board", { tabindex: 0, role: "group", "aria-label": t("frame.boardLabel") }, board),
    controls,
  );
}

/** It takes the focus when a decision is due, so that one Enter too many decides nothing. */
export function controlStrip() {
  return h("div.controls", { tabindex: -1 });
}

export function sideColumn(...panels) {
  return h("aside.side", { tabindex: 0, "aria-label": t("frame.sideColumnLabel") }, panels);
}

export function spotlight(caption, figure, label) {
  return h("p.spotlight", {}, h("small", {}, caption), h("strong", {}, figure), label && h("span.label", {}, label));
}
