// Shows one of a page's scenes at a time. A scene is {element, update}, and may have `tools` and `close`.

import { t } from "../i18n/translate.js";
import { h, show } from "./dom.js";

export class Scenes {
  tools = h("span.tools");
  #name;
  #scene;

  /** `makers` has a function for each name. The scene "gone" is there already. `element` may show the first scene. */
  constructor(makers, element = h("main.game")) {
    this.element = element;
    this.makers = { gone, ...makers };
  }

  /** Gives the question that is now on screen. */
  update(name) {
    if (name !== this.#name) {
      this.#scene?.close?.();
      this.#name = name;
      this.#scene = this.makers[name]();
      if (this.element.firstChild !== this.#scene.element) show(this.element, this.#scene.element);
      show(this.tools, this.#scene.tools);
    }
    return [name, this.#scene.update()];
  }
}

function gone() {
  return { element: h("div.centred", {}, h("a.button.gold", { href: "#/" }, t("frame.goToLobby"))), update() {} };
}
