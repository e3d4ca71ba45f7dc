// The ways to answer: buttons, an order, and a round's cards.

/** @import { Figure, Group, Key, Picker, Query, Send } from "./shown.d.ts" */
import { button, fill, image, make } from "./dom.js";
import { text } from "./link.js";

/**
 * @param {Key} key
 * @param {() => unknown} press
 */
export function keyOf(key, press) {
  const style = key.picture ? "card" : key.colour ? "player" : key.style;
  const element = button(key.picture ? image(key.picture, key.label) : key.label, press, style);
  if (key.colour) element.style.setProperty("--colour", key.colour);
  return element;
}

/**
 * @param {Group} group
 * @param {Send} send
 */
export function groupOf({ title, keys }, send) {
  const buttons = keys.map((key) =>
    keyOf(key, () => key.code && send({ type: "key", code: key.code })),
  );
  return make("div", "group", title && make("p", "hint", title), make("div", "keys", ...buttons));
}

/**
 * @param {Query} query
 * @param {Key[]} palette
 * @param {Send} send
 */
export function queryOf(query, palette, send) {
  const isStrip = query.figures?.every(({ style }) => !style);
  return [
    make("h2", "", query.title),
    query.why && make("p", "why", query.why),
    query.figures &&
      make("div", isStrip ? "figures strip" : "figures", ...query.figures.map(figureOf)),
    query.racers && orderOf(query.racers, query.may_tie ?? false, send),
    ...(query.groups ?? []).map((group) => groupOf(group, send)),
    query.picker && pickerOf(query.picker, palette, send),
  ];
}

/** @param {Figure} figure */
function figureOf({ picture, caption, style }) {
  const still = image(picture);
  still.onerror = () => still.replaceWith(text("noPicture"));
  const said = style === "target" ? make("div", "", text("target")) : null;
  return make("figure", style, said, still, make("figcaption", "", caption));
}

/**
 * People press the names in the order of their locks. The last goes without saying.
 * @param {Key[]} racers
 * @param {boolean} mayTie
 * @param {Send} send
 */
function orderOf(racers, mayTie, send) {
  const element = make("div", "group");
  /** @type {Key[]} */
  let picked = [];
  let tied = 1;

  function update() {
    const left = racers.filter((racer) => !picked.includes(racer));
    if (left.length <= 1 || tied >= racers.length) {
      send({ type: "order", seats: [...picked, ...left].map(({ code }) => Number(code)), tied });
      [picked, tied] = [[], 1];
    }
    const names = racers.map((racer) => {
      const place = picked.indexOf(racer);
      const key = keyOf(racer, () => {
        picked = place < 0 ? [...picked, racer] : picked.slice(0, place);
        update();
      });
      key.setAttribute("aria-pressed", String(place >= 0));
      return key;
    });
    const tie = button(text("tie"), () => {
      tied += 1;
      update();
    });
    tie.disabled = picked.length > 0;
    const first = tied === 1 ? text("first") : text("tied").replace("{count}", String(tied));
    const hint = make("p", "hint", picked.length >= tied ? text("next") : first);
    fill(element, hint, make("div", "keys", ...names, mayTie && tie));
  }

  update();
  return element;
}

/**
 * @param {Picker} picker
 * @param {Key[]} palette
 * @param {Send} send
 */
export function pickerOf({ round, least, most, chosen, table }, palette, send) {
  const cards = chosen.flatMap((code) => palette.filter((key) => key.code === code));
  const tray = make("div", "keys tray");
  const done = button(
    "",
    () => send({ type: "cards", round, cards: cards.map(({ code }) => code) }),
    "chief",
  );

  function update() {
    fill(tray, ...cards.map((card, index) => keyOf(card, () => change(index, 1))));
    done.textContent = `${text("verdicts")} (${cards.length}/${least})`;
    done.disabled = cards.length < least;
  }

  /**
   * @param {number} index
   * @param {number} taken
   * @param {Key[]} added
   */
  function change(index, taken, ...added) {
    if (cards.length + added.length <= most) cards.splice(index, taken, ...added);
    update();
  }

  update();
  return make(
    "div",
    "picker",
    table && figureOf(table),
    make("p", "hint", text("pick")),
    make(
      "div",
      "keys palette",
      ...palette.map((card) => keyOf(card, () => change(cards.length, 0, card))),
    ),
    tray,
    done,
  );
}
