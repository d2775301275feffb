// @ts-check
// The notice that says what is waiting, lost or refused. It floats over the page, so that its coming moves no control.

import { pauseWithin } from "./guard.js";
import { h, moveButton, redraw, setText } from "./dom.js";

/**
 * @typedef {object} Notice
 * @property {string} text Empty if there is nothing to say.
 * @property {Record<string, () => void>} [buttons] What each label does.
 * @property {boolean} [calm] True if nothing has gone wrong.
 */

/** The page's notice, and a copy in each dialog that wants one, since the page behind a dialog cannot be pressed. */
export class Notices {
  /** @type {{box: HTMLElement, words: HTMLElement, row: HTMLElement}[]} */
  #copies = [];
  /** @type {Notice} */
  #notice = { text: "" };

  /** The first is the page's own. */
  add() {
    const words = h("p.notice", { role: "alert" });
    const row = h("div.notice-buttons");
    const box = h("div.notice-box", {}, words, row);
    this.#copies = [
      ...this.#copies.filter((copy, place) => place === 0 || copy.box.isConnected),
      { box, words, row },
    ];
    this.show(this.#notice);
    return box;
  }

  /** @param {Notice} notice */
  show(notice) {
    this.#notice = notice;
    const labels = Object.keys(notice.buttons ?? {});
    const buttons = () => labels.map((label) => moveButton(label, () => this.#notice.buttons?.[label]()));
    for (const { box, words, row } of this.#copies) {
      setText(words, notice.text);
      box.dataset.tone = !notice.text ? "none" : notice.calm ? "calm" : "alarm";
      if (redraw(row, labels, buttons)) pauseWithin(row);
    }
  }
}
