// The page that commands.

/** @import { Head, Recap, Sections, Send } from "./shown.d.ts" */
import { keyOf, queryOf } from "./answers.js";
import { stayAwake } from "./awake.js";
import { button, byId, fill, image, make, redraw, say } from "./dom.js";
import { recapOf, showHead, showRows } from "./game.js";
import { follow, request, text } from "./link.js";
import { closeSheet, openCards, openPlayer, openRuling, openWarning } from "./sheets.js";

/** A tap this soon after a change was meant for what stood there before. */
const SETTLING_MS = 600;
const TOAST_MS = 3500;

/** @type {Sections} */
let known = {};
let turn = 0;
let tablePicture = "";
let [settling, toasting] = [0, 0];

/**
 * A sheet answers in the turn in which it was opened.
 * @param {number} [asked]
 * @returns {Send}
 */
function sender(asked) {
  return async (press) => {
    closeSheet();
    const body = JSON.stringify({ turn: asked ?? turn, ...press });
    const response = await request("press", { method: "POST", body }).catch(() => null);
    say("toast", response?.ok ? "" : text(response?.status === 409 ? "late" : "unsent"));
    clearTimeout(toasting);
    toasting = setTimeout(say, TOAST_MS, "toast");
  };
}

/** @param {boolean} isSettling */
function settle(isSettling) {
  for (const group of document.querySelectorAll("fieldset")) group.disabled = isSettling;
}

/** @param {number} key */
function openRow(key) {
  const { rows = [], names = [] } = known;
  const row = rows.find((each) => each.key === key);
  const free = names.filter((name) => rows.every((each) => each.name !== name));
  if (row && known.palette) openPlayer(row, free, sender(turn));
}

/** @param {Recap} recap */
function roundOf(recap) {
  const mayChange = recap.rulings.some((ruling) => ruling.groups);
  const section = recapOf(
    recap,
    mayChange ? (ruling) => openRuling(ruling, sender(turn)) : undefined,
  );
  const { picker } = recap;
  if (mayChange) section.append(make("p", "hint", text("change")));
  if (picker) {
    section.append(
      button(text("cards"), () => openCards(picker, known.palette ?? [], sender(turn))),
    );
  }
  return section;
}

/** @param {Recap} recap */
function foldedRoundOf(recap) {
  const details = make("details", "", make("summary", "", `${recap.title} · ${recap.headline}`));
  details.addEventListener("toggle", () => details.append(roundOf(recap)), { once: true });
  return details;
}

/** @param {Head} head */
function showKeys({ keys = [] }) {
  redraw("keys", keys, () =>
    keys.map((key) => {
      const press = { type: "key", code: key.code };
      return keyOf(key, () => {
        const send = sender(turn);
        return key.warning ? openWarning(key.warning, () => send(press)) : send(press);
      });
    }),
  );
}

/**
 * The last picture stays until the next has come.
 * @param {Head} head
 */
function showTable({ table }) {
  const source = table?.picture ?? "";
  if (source === tablePicture) return;
  tablePicture = source;
  if (!source) return fill(byId("table"));
  const picture = image(source);
  picture.onload = () => tablePicture && fill(byId("table"), picture);
}

follow("remote", (sections) => {
  const { head, rows = [], query, recaps = [], palette = [] } = sections;
  if (!head) return;
  known = sections;
  if (head.turn !== turn) {
    turn = head.turn;
    settle(true);
    clearTimeout(settling);
    settling = setTimeout(settle, SETTLING_MS, false);
  }
  const isAsked = redraw("query", query, () => (query ? queryOf(query, palette, sender()) : []));
  const latest = head.phase === "verdict" ? recaps.slice(0, 1) : [];
  redraw("latest", latest, () => latest.map(roundOf));
  redraw("earlier", [recaps, latest.length], () => recaps.slice(latest.length).map(foldedRoundOf));
  showRows(rows, openRow);
  showKeys(head);
  showTable(head);
  if (showHead(head, sections) || isAsked) document.querySelector("main")?.scrollTo(0, 0);
  stayAwake();
});
