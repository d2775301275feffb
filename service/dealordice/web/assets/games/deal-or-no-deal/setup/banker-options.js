// @ts-check
// A banker's options as form fields, made from its JSON Schema.

/** @import { BankerEntry } from "api" */
/** @typedef {Record<string, any>} Schema */
/** @typedef {Record<string, string>} Typed What stands in each option's field. */

import { current } from "../../../i18n/language.js";
import { has, t } from "../../../i18n/translate.js";
import { AS_TYPED, field, h } from "../../../ui/dom.js";

/**
 * Its controls have no names, so that the form around it does not send them.
 * @param {BankerEntry} banker
 * @param {Record<string, unknown>} kept What was typed before, or the options' values.
 */
export function bankerOptions(banker, kept) {
  /** @type {Schema} */
  const { properties = {}, required = [], $defs = {} } = banker.options;
  const options = Object.entries(properties).map(([name, property]) => {
    const schema = resolved(property, $defs);
    const id = `${banker.name}.${name}`;
    const label = has(`bankerOptionLabels.${id}`)
      ? t(`bankerOptionLabels.${id}`)
      : (property.title ?? schema.title ?? name);
    const hint = has(`bankerOptionHints.${id}`) ? t(`bankerOptionHints.${id}`) : schema.description;
    const control = controlFor(schema);
    control.value = written(kept[name]);
    return { name, schema, label, control, element: field(label, control, hint) };
  });

  /** @returns {{ values: Record<string, unknown>, fault?: string }} An empty field leaves its default. */
  function read() {
    /** @type {Record<string, unknown>} */
    const values = {};
    for (const { name, schema, label, control } of options) {
      const text = control.value.trim();
      if (!text && !required.includes(name)) continue;
      if (!text) return { values, fault: t("hostForm.optionMissing", { option: label }) };
      const value = valueOf(text, schema);
      if ([value].flat().some(Number.isNaN)) return { values, fault: numberFault(label, schema) };
      values[name] = value;
    }
    return { values };
  }

  return {
    elements: options.map(({ element }) => element),
    /** @returns {Typed} */
    typed: () => Object.fromEntries(options.map(({ name, control }) => [name, control.value])),
    read,
  };
}

/**
 * Follows references, and takes an option that may be null as its other type.
 * @param {Schema} schema
 * @param {Record<string, Schema>} definitions
 * @returns {Schema}
 */
function resolved({ $ref, anyOf, items, ...own }, definitions) {
  const inner = $ref
    ? definitions[$ref.split("/").pop()]
    : anyOf?.find((/** @type {Schema} */ { type }) => type !== "null");
  return {
    ...(inner && resolved(inner, definitions)),
    ...own,
    ...(items && { items: resolved(items, definitions) }),
  };
}

/** @param {Schema} schema */
function controlFor(schema) {
  const choices = choicesOf(schema)?.map((value) => h("option", { value: String(value) }, choiceName(value)));
  const control = choices
    ? h("select", {}, h("option", { value: "" }, choiceName(schema.default)), choices)
    : h("input", { ...AS_TYPED, placeholder: written(schema.default) });
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (control);
}

/** @type {(schema: Schema) => unknown[] | undefined} */
function choicesOf(schema) {
  const all = schema.type === "boolean" ? [true, false] : schema.enum;
  return all?.filter((/** @type {unknown} */ value) => value !== schema.default);
}

/** @type {(value: unknown) => string} */
function choiceName(value) {
  if (typeof value !== "boolean") return written(value);
  return value ? t("hostForm.optionYes") : t("hostForm.optionNo");
}

/** @type {(value: unknown) => string} */
function written(value) {
  if (Array.isArray(value)) return value.map(written).join(" ");
  if (typeof value === "number")
    return value.toLocaleString(current.locale, {
      useGrouping: false,
      maximumFractionDigits: 20,
      numberingSystem: "latn",
    });
  return value && typeof value === "object" ? "" : String(value ?? "");
}

/** @type {(text: string, schema: Schema) => unknown} */
function valueOf(text, schema) {
  const choices = choicesOf(schema);
  if (choices) return choices.find((value) => String(value) === text) ?? text;
  if (schema.type === "number" || schema.type === "integer") return numberIn(text);
  if (schema.type !== "array") return text;
  const item = schema.items ?? schema.prefixItems?.[0] ?? {};
  // In "0,5 0,7" a comma is a decimal mark. In "0.5,0.7" it parts the items.
  const separator = item.type === "number" && !text.includes(".") ? /,?[\s;]+/ : /[\s,;]+/;
  return text
    .split(separator)
    .filter(Boolean)
    .map((each) => valueOf(each, item));
}

/**
 * Either decimal mark will do. But "1,250" may be thousands, unless that mark is the language's own for decimals.
 * @param {string} text
 */
function numberIn(text) {
  const mark = /^-?[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
  const isClear = /^-?\d*[.,]?\d+$/.test(text) && (!mark || written(0.5).includes(mark));
  return isClear ? Number(text.replace(",", ".")) : NaN;
}

/** @type {(option: string, schema: Schema) => string} */
function numberFault(option, { type }) {
  return type === "array"
    ? t("hostForm.optionNeedsNumbers", { option })
    : t("hostForm.optionNeedsNumber", { option });
}
