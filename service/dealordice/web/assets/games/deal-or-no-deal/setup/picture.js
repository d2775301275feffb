// @ts-check
// The drawing on the lobby's poster.

import { DARK_GOLD, INK, IVORY, RED, picture, shadow } from "../../../setup/pictures.js";
import { svg } from "../../../ui/dom.js";

const [GOLD, SILVER, DARK_SILVER, DARK_RED] = ["#ffd166", "#c9cff2", "#7d85c4", "#8f1024"];

/** Cases on a stage, with the player's own in the spotlight, and the banker's telephone. */
export function casesPicture() {
  return picture(
    svg("path", { d: "M178-40h44l62 166H116z", fill: "#fff", opacity: 0.09 }),
    shadow(200, 122, 84),
    briefcase("translate(50 98) scale(.5)", "3", SILVER, DARK_SILVER),
    briefcase("translate(108 98) scale(.5)", "9", SILVER, DARK_SILVER),
    briefcase("translate(79 52) scale(.5)", "7", SILVER, DARK_SILVER),
    briefcase("translate(200 84)", "?", GOLD, DARK_GOLD),
    telephone("translate(318 94)"),
  );
}

/** @type {(transform: string, mark: string, fill: string, edge: string) => Element} */
function briefcase(transform, mark, fill, edge) {
  return svg(
    "g",
    { transform },
    svg("path", { d: "M-16-36v-8q0-5 5-5h22q5 0 5 5v8", fill: "none", stroke: edge, "stroke-width": 6 }),
    svg("rect", { x: -52, y: -34, width: 104, height: 72, rx: 9, fill: edge }),
    svg("rect", { x: -52, y: -37, width: 104, height: 70, rx: 9, fill }),
    svg("path", { d: "M-36-37v70M36-37v70", stroke: edge, "stroke-width": 3, opacity: 0.55 }),
    svg("text", { y: 15, fill: INK, "font-size": 48, "font-weight": 900, "text-anchor": "middle" }, mark),
  );
}

/** @param {string} transform */
function telephone(transform) {
  const handset = "M-40-24q0-16 40-16t40 16v5q0 4-4 4H22q-4 0-4-4v-7h-36v7q0 4-4 4h-14q-4 0-4-4z";
  const ringing = "M-34-50l-7-9M0-54v-11M34-54l7-9";
  return svg(
    "g",
    { transform },
    svg("path", { d: "M-14-18h28q16 14 19 36 0 7-6 7h-54q-6 0-6-7 3-22 19-36z", fill: DARK_RED }),
    svg("circle", { cy: 5, r: 10, fill: "none", stroke: IVORY, "stroke-width": 7 }),
    svg("path", { d: handset, fill: RED, transform: "translate(0 -5) rotate(-5)" }),
    svg("path", { d: ringing, stroke: GOLD, "stroke-width": 3.5, "stroke-linecap": "round" }),
  );
}
