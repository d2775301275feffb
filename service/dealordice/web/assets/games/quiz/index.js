// @ts-check
// The quiz, as the rest of the page knows it.
/** @import { QuizGame, QuizRoom } from "api" */
/** @import { Game } from "../game.js" */
import { t } from "../../i18n/translate.js";
import { fetchPart } from "../../ui/loading.js";
import { beatsBetween } from "./beats.js";
import { moves } from "./moves.js";
import { proof } from "./proof.js";

const STYLES = new URL("quiz.css", import.meta.url);
const FORM = new URL("setup/form.css", import.meta.url);

/** @type {Game<QuizGame, QuizRoom>} */
export const game = {
  kind: "quiz",
  name: () => t("names.quiz"),
  currencyOf: ({ rules }) => rules.currency,
  variantOf: () => "quiz",
  positionOf: ({ phase, round }) => ({ phase, round }),
  progressOf: ({ score, round, rounds }) => ({ score, round, rounds }),
  moves,
  beatsBetween,
  proof,
  fetchStage: () => fetchPart(import("./stage.js"), STYLES),
  fetchScreen: () => fetchPart(import("./screen/index.js"), STYLES),
  fetchPhone: () => fetchPart(import("./phone.js"), STYLES),
  fetchLobby: () => fetchPart(import("./setup/lobby.js")),
  fetchForm: () => fetchPart(import("./setup/form.js"), "assets/styles/sheets.css", FORM),
};
