// @ts-check
// What the lobby offers of the quiz: the sample, and a teacher's own questions.
/** @import { Game, Offering } from "../../game.js" */
import { t } from "../../../i18n/translate.js";
import { wayCard } from "../../../setup/cards.js";
import { INK, IVORY, picture, shadow } from "../../../setup/pictures.js";
import { h, svg } from "../../../ui/dom.js";
import { money } from "../../../ui/money.js";
import { sampleQuestions } from "./sample.js";

const COLOURS = { "--glow": "#9a3fc4", "--floor": "#2b1445", "--edge": "#8a4fb5" };
const ICONS = {
  own: "M6 3h9l4 4v14H6zM10 10.5a2.5 2.5 0 1 1 2.5 2.5v1.5m0 3h.1",
  sample: "M4 5h16v11H9l-5 4zM9 10.5l2 2 4-4",
};

/**
 * @param {Game} game
 * @returns {Promise<Offering>}
 */
export async function fetchOffering({ kind }) {
  const own = { name: t("quizLobby.own"), description: t("quizLobby.ownDescription"), icon: ICONS.own };
  const sample = {
    name: t("quizLobby.sample"),
    description: t("quizLobby.sampleDescription"),
    icon: ICONS.sample,
  };
  const form = (/** @type {string} */ mode) => `#/${kind}/host/${mode}`;
  return {
    pitch: t("quizLobby.pitch"),
    picture: tilesPicture(),
    colours: COLOURS,
    variants: [],
    links: [h("a.button.plain", { href: form("together") }, own.name, h("small", {}, own.description))],
    aloneFields: { questions: sampleQuestions() },
    ways: (_, openRoom) => [wayCard(sample, () => openRoom({ questions: sampleQuestions() }))],
    roomWays: (openRoom, mode) => [
      wayCard(own, () => (location.hash = form(mode()))),
      wayCard(sample, () => openRoom({ questions: sampleQuestions() })),
    ],
  };
}

/** @param {{score: number, round: number, rounds: number, currency: string}} progress */
export function progressInWords({ score, round, rounds, currency }) {
  return `${t("quiz.progress", { round, rounds })} · ${money(score, currency)}`;
}

function tilesPicture() {
  /** @type {(x: number, y: number, turn: number, fill: string, mark: string) => Element} */
  const tile = (x, y, turn, fill, mark) =>
    svg(
      "g",
      { transform: `translate(${x} ${y}) rotate(${turn})` },
      svg("rect", { x: -26, y: -20, width: 52, height: 40, rx: 8, fill }),
      svg("path", { d: mark, fill: IVORY }),
    );
  return picture(
    shadow(200, 124, 96),
    tile(112, 46, -10, "#c22038", "M0-11 12 10h-24z"),
    tile(118, 98, 6, "#a86a00", "M0-11a11 11 0 1 0 0 22 11 11 0 0 0 0-22z"),
    tile(288, 46, 9, "#1f5ecb", "M0-13 13 0 0 13-13 0z"),
    tile(282, 98, -7, "#14783f", "M-10-10h20v20h-20z"),
    svg("circle", { cx: 200, cy: 68, r: 44, fill: "#ffd166" }),
    svg(
      "text",
      { x: 200, y: 91, fill: INK, "font-size": 64, "font-weight": 900, "text-anchor": "middle" },
      "?",
    ),
  );
}
