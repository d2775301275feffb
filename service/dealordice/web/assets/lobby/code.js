// The page on which a player types a room's code.

import { get } from "../live/api.js";
import { AS_TYPED, field, form, h, moveButton } from "../ui/dom.js";
import { topBar } from "../ui/frame.js";
import { errorLine } from "./create.js";

const NO_SUCH_CODE = "No room has that code. It has six letters and digits, and no vowels, 0 or 1.";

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
      error.report(problem.missing ? NO_SUCH_CODE : problem.message);
    }
  }

  if (linked) find("replace");
  const entry = form(
    "form.panel.entry",
    find,
    h("h1", {}, "Join a room"),
    field("The code on the big screen", code),
    error.element,
    moveButton("Find the room", null, "gold.big"),
  );
  return [topBar(), h("main.centred", {}, entry)];
}
