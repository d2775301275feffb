// The bar across the top of every view.

import { h } from "./dom.js";

export function topBar(...rest) {
  const logo = h("a.logo", { href: "#/" }, h("img", { src: "assets/icon.svg", alt: "" }), "Deal ", h("em", {}, "or"), " Dice");
  return h("header.top", {}, logo, ...rest);
}

/** Format and table names are ids such as "ten-case" or "us". */
export function displayName(name) {
  return name.length <= 2 ? name.toUpperCase() : name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
}
