// @ts-check
// Saves a file that the server gives only with a token.
import { getFile } from "../client/api.js";
import { asProblem } from "../client/problems.js";
import { t } from "../i18n/translate.js";
import { button, h, setText } from "./dom.js";

const KEPT_MS = 60_000; // Safari reads the file only once its own question has been answered.

/** @param {File} file */
export function saveFile(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * @param {string} label
 * @param {{path: string, token?: string, name?: string}} file `name` is for one that the server does not name.
 * @param {(reason: string) => void} report
 */
export function downloadButton(label, { path, token, name = "" }, report, style = "plain") {
  const element = button(label, download, style);

  async function download() {
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    setText(element, t("frame.loading"));
    report("");
    try {
      const file = await getFile(path, token);
      saveFile(new File([file], file.name || name));
    } catch (error) {
      report(asProblem(error).message);
    }
    element.ariaBusy = "false";
    setText(element, label);
  }

  return element;
}
