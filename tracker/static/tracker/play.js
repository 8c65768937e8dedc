/** The page at the table: each control makes a tap, and each change is drawn. */

import { on, randomKey } from "../common/events.js";
import { toast } from "../common/toasts.js";
import { drawGame, drawSaving, find } from "./draw.js";
import { clamped, labelOf, setup } from "./game.js";
import { isAtRisk, unsaved } from "./outbox.js";
import { connection, events, send, shown, start } from "./sync.js";
import { refreshMap, show } from "./views.js";

/** @typedef {import("./game.js").State} State */

/** @param {import("./game.js").Action} action */
function tap(action) {
  send({ ...action, id: randomKey(), turn: shown().turn });
}

/** @type {(control: HTMLElement, name: string) => string} */
const around = (control, name) =>
  control.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? "";

/** @param {HTMLElement} control */
const placeOf = (control) => ({
  holder: around(control, "holder"),
  track: around(control, "track"),
});

on("click", "[data-add]:not([aria-disabled=true])", (button) => {
  tap({ kind: "add", ...placeOf(button), value: Number(button.dataset.add) });
});

on("click", "[data-set]", (button) => {
  const isOn = button.ariaPressed === "true";
  if (isOn && !("toggles" in button.dataset)) return;
  tap({ kind: "set", ...placeOf(button), value: isOn ? 0 : Number(button.dataset.set) });
});

// Typing a value

on("focusin", ".stepper input", (input) => /** @type {HTMLInputElement} */ (input).select());

on("input", ".stepper input", (input) => input.toggleAttribute("data-typing", true));

on("change", ".stepper input", (input) => {
  const typed = Math.round(/** @type {HTMLInputElement} */ (input).valueAsNumber);
  const { holder, track } = placeOf(input);
  input.removeAttribute("data-typing");
  if (Number.isNaN(typed)) return draw();
  tap({ kind: "set", holder, track, value: clamped(setup.holders[holder].tracks[track], typed) });
});

on("focusout", ".stepper input[data-typing]", (input) => {
  input.removeAttribute("data-typing");
  draw();
});

// Kills, turns and undoing

let victim = "";

on("click", "[data-choose-killer]", (button) => {
  const dialog = /** @type {HTMLDialogElement} */ (find(button.dataset.chooseKiller ?? ""));
  victim = around(button, "holder");
  find("[data-victim]", dialog).textContent = labelOf(victim);
  dialog.showModal();
});

on("click", "[data-killer]", ({ dataset }) => {
  tap({ kind: "take_out", holder: victim, by: dataset.killer || null });
});

on("click", "#next-turn", () => tap({ kind: "turn", value: shown().turn + 1 }));

on("click", "[data-undo]", ({ dataset }) => tap({ kind: "undo", undoes: dataset.undo }));

// A tap on the backdrop lands on the dialog itself.
on("click", "dialog.drawer", (dialog, event) => {
  const isAbove = /** @type {MouseEvent} */ (event).clientY < dialog.getBoundingClientRect().top;
  if (event.target === dialog && isAbove) /** @type {HTMLDialogElement} */ (dialog).close();
});

function draw() {
  drawGame(shown());
  drawSaving(connection(), unsaved().length, isAtRisk());
}

/** Not while this player is ending the game, which both players tend to do at once. */
function reloadIfSeatingChanged() {
  const isBusy = isAtRisk() || find("#ending").hasAttribute("open");
  if (!isBusy && shown().seating !== setup.state.seating) location.reload();
}

find("#ending").addEventListener(
  "close",
  () => connection() === "online" && reloadIfSeatingChanged(),
);

events.addEventListener("change", draw);

events.addEventListener("news", (event) => {
  /** @type {{before: State, state: State}} */
  const { before, state } = /** @type {CustomEvent} */ (event).detail;
  reloadIfSeatingChanged();
  const known = new Set(before.log.map(({ id }) => id));
  const news = state.log.find(
    ({ id, own, kind }) => !own && !known.has(id) && kind !== "add" && kind !== "set",
  );
  if (news) toast(news.text);
  refreshMap();
});

show(location.hash.slice(1));
start();
