// @ts-check
// The choice of a banker, with that banker's options. It keeps what was last typed for each.
/** @import { BankerEntry } from "api" */
import { has, t } from "../../../i18n/translate.js";
import { recallDraft, rememberDraft } from "../../../setup/draft.js";
import { field, h, setText, show } from "../../../ui/dom.js";
import { displayName } from "../../../ui/frame.js";
import { bankerOptions } from "./banker-options.js";

/** @param {BankerEntry[]} bankers */
export function bankerChoice(bankers) {
  const draft = recallDraft();
  const choices = bankers.map(({ name }) => h("option", { value: name }, displayName(name)));
  const menu = h("select", { name: "banker", oninput: showChosen }, choices);
  const options = bankers.map((each) => bankerOptions(each, draft.options?.[each.name] ?? {}));
  const menuField = field(t("hostForm.banker"), menu, " ");
  const optionFields = h("div.sheet");

  function showChosen() {
    const { name, description } = bankers[menu.selectedIndex];
    setText(
      menuField.lastChild,
      has(`bankerDescriptions.${name}`) ? t(`bankerDescriptions.${name}`) : description,
    );
    optionFields.hidden = !show(optionFields, options[menu.selectedIndex].elements).hasChildNodes();
  }

  function remember() {
    const typed = bankers.map(({ name }, place) => [name, options[place].typed()]);
    rememberDraft({ banker: menu.value, options: Object.fromEntries(typed) });
  }

  menu.value = draft.banker ?? "human";
  menu.selectedIndex = Math.max(0, menu.selectedIndex); // The server may have lost a plug-in.
  showChosen();
  return {
    element: h("div.sheet", { oninput: remember }, menuField, optionFields),
    read: () => ({ name: /** @type {string} */ (menu.value), ...options[menu.selectedIndex].read() }),
    /** @type {(name: string, values: Record<string, unknown>) => void} */
    fill(name, values) {
      menu.value = name;
      options[menu.selectedIndex] = bankerOptions(bankers[menu.selectedIndex], values);
      showChosen();
    },
  };
}
