/** Play, step and scrub through a battle. */

import { Board } from "./board.js";
import { Commentary } from "./commentary.js";
import { byId } from "./elements.js";
import { Timeline } from "./timeline.js";

const SPEEDS = [1, 2, 4, 8];
const GLIDE_MS = 450;
const READING_MS_A_LETTER = 12;

/** @type {import("./timeline.js").Script} */
const script = JSON.parse(byId("script").textContent ?? "");
const timeline = new Timeline(script);
const board = new Board(script, timeline);
const commentary = new Commentary(script, timeline);
const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));

let speed = SPEEDS[0];
let timer = 0;

/** @param {number} place */
function show(place) {
  // Pieces glide from one step to the next, but not across a whole turn.
  byId("board").classList.toggle("is-jumping", Math.abs(place - timeline.place) > 1);
  timeline.seek(place);
  scrub.value = String(timeline.place);
  board.draw();
  commentary.draw();
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearTimeout(timer);
  const pause = (GLIDE_MS + READING_MS_A_LETTER * timeline.step.text.length) / speed;
  timer = isPlaying ? setTimeout(playOn, pause) : 0;
  byId("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
  // A screen reader could not keep up with every line.
  byId("caption").setAttribute("aria-live", isPlaying ? "off" : "polite");
}

function playOn() {
  show(timeline.place < timeline.last ? timeline.place + 1 : timeline.opening);
  setPlaying(timeline.place < timeline.last);
}

/** @param {number} place */
function pauseAt(place) {
  setPlaying(false);
  show(place);
}

/** @type {Record<string, () => void>} */
const actions = {
  play: () => (timer ? setPlaying(false) : playOn()),
  "step-on": () => pauseAt(timeline.place + 1),
  "step-back": () => pauseAt(timeline.place - 1),
  "turn-on": () => pauseAt(timeline.nextTurn()),
  "turn-back": () => pauseAt(timeline.previousTurn()),
  speed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    byId("pace").textContent = `${speed}×`;
    byId("board").style.setProperty("--glide", `${GLIDE_MS / speed}ms`);
  },
  "close-up"() {
    board.isCloseUp = !board.isCloseUp;
    byId("close-up").setAttribute("aria-pressed", String(board.isCloseUp));
    show(timeline.place);
  },
};

/**
 * The number in a data attribute of what was clicked, or of what holds it.
 * @param {Event} event
 * @param {string} name
 */
function clicked({ target }, name) {
  const holder = target instanceof Element ? target.closest(`[${name}]`) : null;
  return holder ? Number(holder.getAttribute(name)) : null;
}

/** @param {KeyboardEvent} event */
function actionFor({ key, shiftKey, altKey, ctrlKey, metaKey, target }) {
  if (altKey || ctrlKey || metaKey) return null;
  if (key === "ArrowRight") return shiftKey ? "turn-on" : "step-on";
  if (key === "ArrowLeft") return shiftKey ? "turn-back" : "step-back";
  const pressesSomething = target instanceof Element && target.matches("button, summary");
  return key === " " && !pressesSomething ? "play" : null;
}

for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", act);

document.addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  actions[action]();
});

scrub.addEventListener("input", () => pauseAt(scrub.valueAsNumber));

byId("log").addEventListener("click", (event) => {
  const place = clicked(event, "data-place");
  if (place !== null) pauseAt(place);
});

byId("board").addEventListener("click", (event) => {
  const piece = clicked(event, "data-piece");
  if (piece === null) return actions.play();
  setPlaying(false);
  commentary.introduce(piece);
});

scrub.max = String(timeline.last);
show(timeline.opening);
addEventListener("resize", () => board.draw());
