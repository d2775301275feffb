// @ts-check
// The banker's telephone, ringing.
import { svg } from "../ui/dom.js";

export function telephone() {
  const waves = [0, 1].map((place) =>
    svg("path", {
      class: "wave",
      "--place": place,
      d: place
        ? "M8 18a46 46 0 0 0-1 46M152 18a46 46 0 0 1 1 46"
        : "M20 25a32 32 0 0 0-1 32M140 25a32 32 0 0 1 1 32",
    }),
  );
  const holes = Array.from({ length: 8 }, (_, place) =>
    svg("circle", {
      class: "hole",
      cx: 80,
      cy: 66.5,
      r: 2.7,
      transform: `rotate(${place * 37 - 190} 80 78)`,
    }),
  );
  return svg(
    "svg",
    { class: "telephone", viewBox: "0 0 160 112" },
    waves,
    svg("path", {
      class: "body",
      d: "M62 40h8v8h20v-8h8v10c14 8 24 28 25 47a7 7 0 0 1-7 7H44a7 7 0 0 1-7-7c1-19 11-39 25-47z",
    }),
    svg("circle", { class: "dial", cx: 80, cy: 78, r: 17 }),
    holes,
    svg("path", {
      class: "receiver",
      d: "M30 42c0-16 22-23 50-23s50 7 50 23v5a4 4 0 0 1-4 4h-16a4 4 0 0 1-4-4c0-8-2-12-26-12s-26 4-26 12a4 4 0 0 1-4 4H34a4 4 0 0 1-4-4z",
    }),
  );
}
