// The page that is the camera. Once started, it mends whatever stops it.

import { allowSleep, stayAwake } from "./awake.js";
import { byId, make, redraw, say } from "./dom.js";
import { canWatch } from "./frames.js";
import { Lens } from "./lens.js";
import { follow, request, text } from "./link.js";
import { Microphone } from "./microphone.js";
import { Sender } from "./sender.js";

const CHECK_MS = 1000;
/** With no laptop for this long, the camera rests until it is back. */
const ALONE_MS = 30_000;
const LOW_BATTERY = 0.2;

let wishes = { pictures: true, sound: false, advice: "" };
let isStarted = kept("sessionStorage", "started") === "yes";
let status = "intro";
let [isKnown, isChecking, isAwake, isDeaf] = [false, false, true, false];
/** @type {{ level: number, charging: boolean } | undefined} */
let battery;

const claimant = { phone: word("localStorage", "phone"), tab: word("sessionStorage", "tab") };
const sender = new Sender(() => stop("replaced"));
const microphone = new Microphone((sound) => sender.addSound(sound));
const lens = new Lens(
  /** @type {HTMLVideoElement} */ (byId("picture")),
  () => (wishes.pictures ? sender.choice.quality : null),
  (picture) => sender.addPicture(picture),
);

/**
 * Reads a stored value, after setting it if one is given. A browser may refuse both.
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} name
 * @param {string} [value]
 */
function kept(store, name, value) {
  try {
    if (value !== undefined) window[store].setItem(name, value);
    return window[store].getItem(name);
  } catch {
    return value;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} name
 */
function word(store, name) {
  return kept(store, name) || kept(store, name, crypto.getRandomValues(new Uint32Array(4)).join());
}

/**
 * @param {boolean} wanted
 * @param {string} why the name of a text
 */
function turn(wanted, why) {
  [isStarted, status, isDeaf, sender.ticket] = [wanted, why, false, ""];
  kept("sessionStorage", "started", wanted ? "yes" : "no");
  check();
  show();
}

/** @param {string} why */
function stop(why) {
  turn(false, why);
  rest();
}

function rest() {
  lens.close();
  microphone.close();
  allowSleep();
}

async function check() {
  if (document.hidden) rest(); // or the microphone would stay on in a pocket
  if (isChecking || !isStarted || document.hidden) return;
  isChecking = true;
  try {
    if (!canWatch) stop("outdated");
    else if (sender.ticket || (await claim())) await work();
  } catch {
    // The laptop is away, which the page says, or the next check tries again.
  }
  if (!isStarted) rest();
  isChecking = false;
  show();
}

async function claim() {
  const response = await request("claim", { method: "POST", body: JSON.stringify(claimant) });
  const { standing, ticket } = await response.json();
  if (!isStarted) return false;
  if (standing === "refused") stop("replaced");
  else if (standing === "waiting") status = "waiting";
  [sender.ticket, sender.heardMs] = [ticket, performance.now()];
  return Boolean(ticket);
}

async function work() {
  sender.isBatteryLow = Boolean(battery && !battery.charging && battery.level <= LOW_BATTERY);
  sender.send();
  if (performance.now() - sender.heardMs > ALONE_MS) {
    status = "standby";
    return rest();
  }
  try {
    if (!lens.works) await lens.open();
    status = wishes.pictures ? "sending" : "standby";
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotAllowedError") return stop("denied");
    status = "busy";
  }
  isAwake = await stayAwake();
  if (!wishes.sound) microphone.close();
  else if (microphone.isOpen) microphone.resume();
  else if (!isDeaf) {
    await microphone.open().catch((error) => {
      microphone.close();
      isDeaf = error.name === "NotAllowedError" || error.name === "NotFoundError";
    });
  }
}

function show() {
  if (!isKnown) return;
  const isSending = status === "sending";
  const warnings = [
    isSending && wishes.advice,
    isSending && sender.choice.isRough && text("slow"),
    isStarted && sender.isBatteryLow && text("battery"),
    isSending && !isAwake && text("sleepy"),
    isSending && wishes.sound && isDeaf && text("deaf"),
  ];
  redraw("warnings", warnings, () => warnings.map((line) => line && make("p", "warning", line)));
  say("status", text(status));
  byId("start").hidden = isStarted;
  byId("stop").hidden = !isStarted;
  byId("listening").hidden = !microphone.isListening;
}

byId("start").onclick = () => turn(true, "opening");
byId("stop").onclick = () => stop("intro");
navigator.getBattery?.().then((found) => {
  battery = found;
});
document.addEventListener("visibilitychange", check);
setInterval(check, CHECK_MS);
follow("camera", (sections) => {
  [wishes, isKnown] = [sections.camera ?? wishes, true];
  show();
});
if (isStarted) turn(true, "opening");
