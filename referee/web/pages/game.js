// What the remote and the scoreboard both show: the call, the deal, the players and the verdicts.

/** @import { Head, Recap, Row, Ruling, Sections } from "./shown.d.ts" */
import { button, byId, image, make, redraw, say } from "./dom.js";
import { text } from "./link.js";

/** @type {Map<string, HTMLImageElement>} */
const deck = new Map(); // held, as browsers cache nothing from a server that signs for itself

/**
 * @param {Head} head
 * @param {Sections} sections
 */
export function showHead(head, sections) {
  for (const card of sections.deck ?? []) {
    const held = deck.get(card);
    if (!held || (held.complete && !held.naturalWidth)) deck.set(card, image(card));
  }
  say("title", head.title);
  say("prompt", head.prompt);
  say("notice", head.notice);
  const { cards = [], count } = head;
  const hasVerdicts = head.phase === "verdict" && sections.recaps?.length;
  const isIdle = !(cards.length || count || head.table || sections.query || hasVerdicts);
  byId("deal").parentElement?.classList.toggle("idle", isIdle);
  const isNew = redraw("deal", [cards, count], () => [
    ...cards.map(({ picture, angle = 0 }) => {
      const cell = make("div", "", image(picture));
      cell.style.setProperty("--angle", `${angle}deg`);
      return cell;
    }),
    count ? make("b", "", String(count)) : null,
  ]);
  if (isNew) fitDeal();
  return isNew;
}

/** The cards become as large as fits. */
export function fitDeal() {
  const deal = byId("deal");
  const count = deal.querySelectorAll("div").length;
  let cell = 0;
  deal.style.setProperty("--cell", "0px");
  for (let across = 1; across <= count; across++) {
    const down = Math.ceil(count / across);
    cell = Math.max(cell, Math.min(deal.clientWidth / across, deal.clientHeight / down));
  }
  deal.style.setProperty("--cell", `${Math.floor(cell) - 1}px`);
}

/**
 * @param {Row[]} rows
 * @param {(key: number) => void} [open] makes them buttons
 */
export function showRows(rows, open) {
  redraw(
    "rows",
    rows.map(({ key, face, name, score }) => [key, face, name, score]),
    () =>
      rows.map((row) => {
        const line = open ? button("", () => open(row.key), "row") : make("div", "row");
        const said = make("span", "said", make("bdi", "", row.name), make("small"));
        line.append(image(row.face), said, make("b", "points", String(row.score ?? "")));
        line.style.setProperty("--colour", row.colour);
        return make("li", "", line);
      }),
  );
  for (const [index, note] of byId("rows").querySelectorAll("small").entries()) {
    note.textContent = rows[index]?.note ?? "";
  }
}

/**
 * @param {Recap} recap
 * @param {(ruling: Ruling) => void} [open] makes the verdicts buttons
 */
export function recapOf(recap, open) {
  const rulings = recap.rulings.map((ruling) => {
    const card = open ? button("", () => open(ruling), "ruling") : make("div", "ruling");
    const said = make(
      "span",
      "said",
      make("bdi", "", ruling.name),
      make("small", "", ruling.story),
    );
    card.append(make("span", "line", image(ruling.token), said, make("b", "points", ruling.gains)));
    if (ruling.picture) card.append(lockOf(ruling.picture));
    card.style.setProperty("--colour", ruling.colour);
    return card;
  });
  const [cards, target] = [recap.cards, recap.target].map((figures) =>
    figures.map(({ picture, caption }) => image(picture, caption)),
  );
  return make(
    "section",
    "recap",
    make("h2", "", recap.headline),
    make("div", rulings.length > 3 ? "rulings many" : "rulings", ...rulings),
    make("div", "solution", make("div", "dealt", ...cards), make("div", "due", ...target)),
  );
}

/** @param {string} picture */
export function lockOf(picture) {
  const still = make("img", "lock");
  still.alt = "";
  still.loading = "lazy";
  still.src = picture;
  still.onerror = () => still.replaceWith(make("small", "", text("noPicture")));
  return still;
}

addEventListener("resize", fitDeal);
