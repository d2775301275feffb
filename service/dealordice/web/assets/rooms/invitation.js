// How to join, for the big screen. It holds no token.

import { rich, t } from "../i18n/translate.js";
import { h, redraw } from "../ui/dom.js";
import { address } from "../client/links.js";
import { isAlwaysLocked } from "./common.js";
import { link, qrCode } from "../ui/share.js";

export function invitation(room) {
  const site = () => h("strong", {}, link("#").replace(/^https?:\/\/|#$/g, ""), h("wbr"), h("span.route", {}, "#/join"));
  const element = h("section.invitation.panel", { "aria-label": t("invitation.label"), hidden: isAlwaysLocked(room) });
  const code = () => h("p.room-code", {}, h("span", {}, room.code.slice(0, 3)), h("span", {}, room.code.slice(3)));

  function update({ locked }) {
    const words = () => locked ? t("invitation.locked") : rich("invitation.scanOrType", { site: site() });
    const joining = link(address(room));
    redraw(element, [locked, joining], () => [!locked && qrCode(joining), h("div", {}, h("p", {}, words()), code())]);
  }

  return { element, update };
}
