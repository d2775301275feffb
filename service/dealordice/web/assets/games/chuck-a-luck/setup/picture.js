// @ts-check
// The drawing on the lobby's poster.

import { DARK_GOLD, INK, IVORY, RED, picture, shadow } from "../../../setup/pictures.js";
import { svg } from "../../../ui/dom.js";

/** Where each face has its pips, on a grid of three by three. */
const PIPS = {
  3: [0, 4, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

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
