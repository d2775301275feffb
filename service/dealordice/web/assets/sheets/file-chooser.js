// @ts-check
// Lets a host choose a sheet's file, or drop one.

/** @typedef {{ name: string, base64: string }} ChosenFile */

import { t } from "../i18n/translate.js";
import { button, h, setText } from "../ui/dom.js";

const MAX_FILE_BYTES = 2 * 2 ** 20; // the server's limit

/**
 * The input has no name, so that the form around it does not send the file.
 * @param {HTMLElement} dropZone
 * @param {(file: ChosenFile | null) => void} onFile is given null when the file is removed.
 * @param {(fault: string) => void} onFault
 * @returns {{ element: HTMLElement, update: (file: ChosenFile | null) => void }}
 */
export function fileChooser(dropZone, onFile, onFault) {
  const input = /** @type {HTMLInputElement} */ (h("input", { type: "file", hidden: true }));
  const name = h("strong");
  const remove = button(t("prizeSheet.file.remove"), () => onFile(null));
  const choose = button(t("prizeSheet.file.choose"), () => input.click());

  /** @param {File | undefined} file */
  function take(file) {
    if (!file) return;
    if (file.size > MAX_FILE_BYTES) return onFault(t("prizeSheet.file.tooLarge"));
    const reader = new FileReader();
    reader.onload = () =>
      onFile({ name: file.name, base64: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => onFault(t("prizeSheet.file.wrongKind"));
    reader.readAsDataURL(file);
  }

  input.addEventListener("change", () => {
    take(input.files?.[0]);
    input.value = ""; // The same file can then be chosen again, once it is mended.
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    dropZone.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      dropZone.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
  }

  return {
    element: h("div.sheet-actions", {}, name, remove, choose, input),
    update(file) {
      setText(name, file?.name ?? "");
      name.hidden = remove.hidden = !file;
    },
  };
}
