// @ts-check
// The lobby's drawings. They have no words, so they need no translation, and a screen reader passes over them.

import { svg } from "../ui/dom.js";

const [GOLD, DARK_GOLD, SILVER, DARK_SILVER] = ["#ffd166", "#b97f14", "#c9cff2", "#7d85c4"];
const [RED, DARK_RED, IVORY, INK] = ["#e0334b", "#8f1024", "#fffaf0", "#10142e"];

/** Where each face has its pips, on a grid of three by three. */
const PIPS = {
  3: [0, 4, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

const ICONS = {
  lesson: "M3 4h18v12H3zM8 21l2-5m6 5-2-5M7 12.5l3-3 3 2 4-4",
  ownShow: "m12 3 2.7 5.8 6.3.8-4.6 4.3 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  episode: "M3 8h18v12H3zM8 3l4 5 4-5M10.5 11.5v5l4-2.5z",
  realDice:
    "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1m3.4 3.5h.1",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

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

/** Three dice in the air, between stacks of chips. */
export function dicePicture() {
  return picture(
    shadow(200, 122, 104),
    chips("translate(62 116)", 5, RED),
    chips("translate(338 116)", 3, DARK_GOLD),
    die("translate(134 80) rotate(-16)", 3),
    die("translate(266 82) rotate(19)", 5),
    die("translate(200 56) rotate(7) scale(1.15)", 6),
  );
}

/** @param {unknown[]} parts */
function picture(...parts) {
  return svg("svg", { class: "picture", viewBox: "0 0 400 140", "aria-hidden": "true" }, parts);
}

/** @type {(cx: number, cy: number, rx: number) => Element} */
function shadow(cx, cy, rx) {
  return svg("ellipse", { cx, cy, rx, ry: 9, fill: "#000", opacity: 0.28 });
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

/** @type {(transform: string, face: keyof typeof PIPS) => Element} */
function die(transform, face) {
  const pips = PIPS[face].map((place) =>
    svg("circle", { cx: ((place % 3) - 1) * 14, cy: (Math.floor(place / 3) - 1) * 14, r: 5, fill: INK }),
  );
  return svg(
    "g",
    { transform },
    svg("rect", { x: -27, y: -24, width: 54, height: 56, rx: 11, fill: "#bfb8a6" }),
    svg("rect", { x: -27, y: -27, width: 54, height: 54, rx: 11, fill: IVORY }),
    pips,
  );
}

/** @type {(transform: string, count: number, fill: string) => Element} */
function chips(transform, count, fill) {
  const rim = { fill: "none", stroke: IVORY, "stroke-width": 2.5, "stroke-dasharray": "6 7" };
  const stack = Array.from({ length: count }, (_, level) => [
    svg("ellipse", { cy: 4 - level * 8, rx: 25, ry: 9, fill: INK, opacity: 0.55 }),
    svg("ellipse", { cy: -level * 8, rx: 25, ry: 9, fill }),
    svg("ellipse", { cy: -level * 8, rx: 22, ry: 7, ...rim }),
  ]);
  return svg("g", { transform }, stack);
}
