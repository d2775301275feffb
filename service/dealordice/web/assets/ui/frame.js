// The parts that stand around every page, and a few turns of phrase.

import { has, t } from "../i18n/translate.js";
import { button, h } from "./dom.js";
import { languageMenu } from "./language-menu.js";

export function topBar(...rest) {
  const name = h("span", {}, "Deal ", h("em", {}, "or"), " Dice");
  const logo = h(
    "a.logo",
    { href: "#/", "aria-label": t("frame.logoLabel") },
    h("img", { src: "assets/icon.svg", alt: "" }),
    name,
  );
  return h("header.top", {}, logo, ...rest, languageMenu());
}

/** The bar of a game or a room. */
export function titleBar(title, subtitle, sound, ...tools) {
  document.title = `${title} · Deal or Dice`;
  const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  const fullScreen = document.fullscreenEnabled && button(t("frame.fullScreen"), toggle, "plain.wide-only");
  const bar = topBar(
    h("h1", {}, title, subtitle && h("span", {}, subtitle)),
    h("nav.tools", { "aria-label": t("frame.toolsLabel") }, tools, fullScreen),
    sound,
  );
  bar.classList.add("with-tools");
  return bar;
}

export function onlyWatching(role) {
  return h("p.warning", { role: "status" }, t(`onlyWatching.${role}`));
}

/** A format, a table or a banker, by the API's name for it. A plug-in has no other name. */
export function displayName(name) {
  return has(`names.${name}`) ? t(`names.${name}`) : name;
}

export function ordinal(rank) {
  return t("frame.rank", { count: rank, ordinal: true });
}
