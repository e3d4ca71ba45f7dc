// What opens over the remote: a name, a change of a call, a round's cards, a warning.

/** @import { Key, Picker, Row, Ruling, Send } from "./shown.d.ts" */
/** @import { Child } from "./dom.js" */
import { groupOf, pickerOf } from "./answers.js";
import { button, byId, fill, make } from "./dom.js";
import { lockOf } from "./game.js";
import { text } from "./link.js";

const MOST_SUGGESTED = 6;

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

export function closeSheet() {
  sheet.close();
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
function open(title, ...children) {
  const form = make("form", "", make("h2", "", title), ...children);
  form.onsubmit = (event) => event.preventDefault();
  fill(sheet, form);
  if (!sheet.open) sheet.showModal();
  return form;
}

/**
 * @param {Row} row
 * @param {string[]} names of known players who are not at the table
 * @param {Send} send
 */
export function openPlayer(row, names, send) {
  const was = row.typed ?? "";
  const field = Object.assign(make("input"), { value: was, placeholder: row.name });
  field.maxLength = Number(text("longestName"));
  field.autocomplete = "off";
  field.setAttribute("aria-label", text("name"));
  const known = make("div", "keys");
  /** @param {string} name */
  const call = (name) => send({ type: "name", key: row.key, was, name });

  function suggest() {
    const typed = field.value === was ? "" : field.value.trim().toLowerCase();
    const fitting = names.filter((name) => name.toLowerCase().includes(typed));
    fill(known, ...fitting.slice(0, MOST_SUGGESTED).map((name) => button(name, () => call(name))));
  }

  field.oninput = suggest;
  suggest();
  const save = make("button", "chief", text("save"));
  const ends = make("div", "keys", button(text("cancel"), closeSheet), save);
  const form = open(text("name"), field, known, ends, groupOf({ keys: row.keys ?? [] }, send));
  form.addEventListener("submit", () => call(field.value));
  field.select();
}

/**
 * @param {Ruling} ruling
 * @param {Send} send
 */
export function openRuling(ruling, send) {
  open(
    ruling.name,
    make("p", "", ruling.story),
    ruling.picture && lockOf(ruling.picture),
    ...(ruling.groups ?? []).map((group) => groupOf(group, send)),
    button(text("keep"), closeSheet),
  );
}

/**
 * @param {Picker} picker
 * @param {Key[]} palette
 * @param {Send} send
 */
export function openCards(picker, palette, send) {
  open(text("cards"), pickerOf(picker, palette, send), button(text("keep"), closeSheet));
}

/**
 * @param {string} warning
 * @param {() => void} goAhead
 */
export function openWarning(warning, goAhead) {
  const yes = button(text("yes"), goAhead, "chief");
  open(warning, make("div", "keys", button(text("cancel"), closeSheet), yes));
}

sheet.onclick = ({ target, clientY }) => {
  const { top, bottom } = sheet.getBoundingClientRect();
  if (target === sheet && (clientY < top || clientY > bottom)) closeSheet();
};
