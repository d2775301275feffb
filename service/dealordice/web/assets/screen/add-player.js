// @ts-check
// The form with which a host adds a seat.
/** @import { Hosting } from "../rooms/hosting.js" */
import { t } from "../i18n/translate.js";
import { field, form, h, moveButton } from "../ui/dom.js";

/** @param {Hosting} hosting */
export function addPlayerForm(hosting) {
  const name = h("input", { required: true, maxlength: 100, autocomplete: "off" });

  async function add() {
    const typed = name.value;
    if ((await hosting.add(typed.trim())) && name.value === typed) name.value = "";
  }

  return form("form.inline", add, field(t("manageRoom.addPlayer"), name), moveButton(t("manageRoom.add")));
}
