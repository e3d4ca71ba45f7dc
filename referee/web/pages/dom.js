// Making elements. Text only ever becomes a text node, so a name stays a name.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} style its classes
 * @param {Child[]} children
 */
export function make(tag, style = "", ...children) {
  const element = document.createElement(tag);
  if (style) element.className = style;
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.textContent = "";
  for (const child of children) if (child) element.append(child);
}

/**
 * @param {string} source
 * @param {string} [label]
 */
export function image(source, label = "") {
  return Object.assign(make("img"), { src: source, alt: label });
}

/**
 * @param {Child} label
 * @param {() => unknown} press
 */
export function button(label, press, style = "") {
  return Object.assign(make("button", style, label), { type: "button", onclick: press });
}

/**
 * Shows a line, or hides the element if there is none.
 * @param {string} id
 * @param {string} [text]
 */
export function say(id, text = "") {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Draws a part only if its values have changed, so that no press and no half answer is lost.
 * @param {string} id
 * @param {unknown} values
 * @param {() => Child[]} draw
 */
export function redraw(id, values, draw) {
  const now = JSON.stringify([document.documentElement.lang, values]);
  if (drawn.get(id) === now) return false;
  drawn.set(id, now);
  fill(byId(id), ...draw());
  return true;
}
