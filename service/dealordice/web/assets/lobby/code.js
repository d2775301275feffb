// The page on which a player types a room's code.

import { t } from "../i18n/translate.js";
import { get } from "../client/api.js";
import { AS_TYPED, field, form, h, moveButton } from "../ui/dom.js";
import { topBar } from "../ui/frame.js";
import { errorLine } from "../ui/error-line.js";

export function codePage({ code: linked }, leaving) {
  const code = h("input.code", {
    ...AS_TYPED,
    autocapitalize: "characters",
    required: true,
    autofocus: true,
    maxlength: 20,
    value: linked,
  });
  const error = errorLine(leaving);

  async function find(go = "assign") {
    try {
      const { kind, id } = await get(`codes/${code.value.replace(/[^a-z0-9]/gi, "") || "-"}`);
      if (!leaving.aborted) location[go](`#/${kind}/rooms/${id}`);
    } catch (problem) {
      error.report(problem.missing ? t("codeForm.noSuchCode") : problem.message);
    }
  }

  if (linked) find("replace");
  const entry = form(
    "form.panel.entry",
    find,
    h("h1", {}, t("codeForm.heading")),
    field(t("codeForm.code"), code),
    error.element,
    moveButton(t("codeForm.findButton"), null, "gold.big"),
  );
  return [topBar(), h("main.centred", {}, entry)];
}
