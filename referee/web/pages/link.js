// The page's words, and its line to the laptop, which mends itself.

/** @import { Sections } from "./shown.d.ts" */
import { say } from "./dom.js";

document.getElementById("old")?.remove();

const SILENCE_MS = 7000; // the server speaks every two seconds
const RETRY_MS = 1000;

/** @type {Record<string, string>} */
let texts = {};

/** @param {string} name */
export function text(name) {
  return texts[name] ?? "";
}

/**
 * As `fetch`, with a limit on the time.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options = {}, limitMs = 6000) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), limitMs);
  try {
    return await fetch(path, { ...options, signal: control.signal });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Calls `show` with all that is known, whenever something changes.
 * @param {string} role
 * @param {(sections: Sections) => void} show
 */
export async function follow(role, show) {
  /** @type {Sections} */
  const sections = {};
  for (;;) {
    let trouble = await loadTexts(role);
    if (!trouble) trouble = await listen(sections, show);
    say("trouble", trouble && (text(trouble) || "…"));
    if (trouble) await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/**
 * Returns the name of the trouble, if there is any.
 * @param {string} role
 */
async function loadTexts(role) {
  try {
    const response = await request("texts.json");
    if (!response.ok) return response.status === 403 ? "expired" : "lost";
    texts = await response.json();
  } catch {
    return "lost";
  }
  document.documentElement.lang = text("language");
  document.title = `${text(role)} · Dexterity Jane`;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = text(element.getAttribute("data-text") ?? "");
  }
  return "";
}

/**
 * Until the line breaks or the language changes. Returns the name of the trouble, if there is any.
 * @param {Sections} sections
 * @param {(sections: Sections) => void} show
 * @returns {Promise<string>}
 */
function listen(sections, show) {
  return new Promise((resolve) => {
    const events = new EventSource("events");
    let timer = setTimeout(end, SILENCE_MS, "lost");

    /** @param {string} trouble */
    function end(trouble) {
      clearTimeout(timer);
      events.close();
      resolve(trouble);
    }

    // A browser gives up by itself only when it was refused.
    events.onerror = () => end(events.readyState === EventSource.CLOSED ? "full" : "lost");
    events.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(end, SILENCE_MS, "lost");
      Object.assign(sections, JSON.parse(data));
      say("trouble");
      if (sections.language === text("language")) show(sections);
      else end("");
    };
  });
}
