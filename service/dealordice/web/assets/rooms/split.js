// How the room divided at a settle, as one bar.

import { current } from "../i18n/language.js";
import { h } from "../ui/dom.js";

/** Each of `parts` is [name, count, tone]. */
export function splitBar(caption, parts) {
  const present = parts.filter(([, count]) => count > 0);
  const bar = h(
    "div.bar",
    { "aria-hidden": "true" },
    present.map(([, count, tone]) => h(`span.${tone}`, { "--count": count })),
  );
  const keys = present.map(([name, count, tone]) =>
    h("span", {}, h(`i.${tone}`), `${name} `, h("strong", {}, count.toLocaleString(current.locale))),
  );
  return present.length > 0 && h("figure.split", {}, h("figcaption", {}, h("span.note", {}, caption), keys), bar);
}
