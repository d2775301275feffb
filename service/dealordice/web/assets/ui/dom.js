// Builds elements. Text always goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return show(element, ...children);
}

/** h("p.note", {role: "status"}, "text", child). Children that are false or null are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const drawnFor = new WeakMap();

/** Refills the element only when `key` differs from last time, so that focus and typing survive. Says if it did. */
export function redraw(element, key, draw) {
  const text = JSON.stringify(key);
  if (drawnFor.has(element) && drawnFor.get(element) === text) return false;
  drawnFor.set(element, text);
  show(element, draw());
  return true;
}

/** Style sheets shrink text by this, so that no word is broken. */
export function longestWord(text) {
  return Math.max(1, ...text.split(" ").map((word) => word.length));
}

/** A live region reads out every change, so make none that is not one. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function button(label, onclick, style = "plain") {
  return h(`button.button.${style}`, { type: "button", onclick }, label);
}

/** A button that the guard watches over. With no `onclick`, it sends its form. */
export function moveButton(label, onclick, style = "plain") {
  return h(`button.button.${style}`, { "data-move": "true", ...(onclick && { type: "button", onclick }) }, label);
}

/** A form that is handled here, and never sent by the browser. */
export function form(selector, onsubmit, ...children) {
  return h(selector, { onsubmit: (event) => (event.preventDefault(), onsubmit()) }, children);
}

/** For codes, seeds and keys, which a phone's keyboard must not improve. */
export const AS_TYPED = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

export function panel(title, ...contents) {
  return h("section.panel", {}, h("h2", {}, title), contents);
}

export function field(label, control, hint) {
  return h("label.field", {}, h("span", {}, label), control, hint && h("small", {}, hint));
}

/** The same for a checkbox or a radio button, which stands before its words. */
export function checkField(label, control, hint) {
  return h("label.check", {}, control, h("span", {}, label, hint && h("small.note", {}, hint)));
}

/** @param {string} selector */
export function focusOn(selector) {
  /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();
}
