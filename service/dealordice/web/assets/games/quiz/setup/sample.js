// @ts-check
// A short quiz in the screen's language, for whoever has no file at hand.
import { t } from "../../../i18n/translate.js";

export function sampleQuestions() {
  return [
    { text: t("sampleQuiz.product"), choices: ["54", "56", "63", "64"], right: [2] },
    {
      text: t("sampleQuiz.planet"),
      choices: t("sampleQuiz.planets").split(", "),
      right: [3],
      explanation: t("sampleQuiz.planetWhy"),
    },
    { text: t("sampleQuiz.minutes"), answers: ["150"], explanation: "2 × 60 + 30 = 150" },
    { text: t("sampleQuiz.water"), choices: ["H₂O", "CO₂", "O₂", "NaCl"], right: [1] },
    {
      text: t("sampleQuiz.dice"),
      choices: ["2", "6", "12", "7"],
      right: [4],
      explanation: t("sampleQuiz.diceWhy"),
    },
  ];
}
