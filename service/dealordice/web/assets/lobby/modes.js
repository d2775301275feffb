// The choice of who plays.

import { h } from "../ui/dom.js";

const MODES = {
  alone: ["One player", "A single game, with no room."],
  together: ["Everyone at once", "One board on the big screen. Each phone answers in secret."],
  apart: ["A game each", "Contestants in turn, or homework."],
};

export function modeChoice(offered, first) {
  const option = (value) => {
    const [name, hint] = MODES[value];
    return h(
      "label.check",
      {},
      h("input", { type: "radio", name: "mode", value, checked: value === first }),
      h("span", {}, name, h("small.note", {}, hint)),
    );
  };
  const element = h("fieldset.modes", {}, h("legend", {}, "Who plays"), offered.map(option));
  return { element, chosen: () => element.querySelector(":checked").value };
}
