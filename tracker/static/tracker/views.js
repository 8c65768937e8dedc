/** The views behind the bottom bar. The dice and the map are drawn by the server, on demand. */

import { on, onHtmx } from "../common/events.js";
import { htmx } from "../common/morph.js";
import { find, findAll } from "./draw.js";
import { unsaved } from "./outbox.js";
import { sync } from "./sync.js";

/** @type {Record<string, number>} */
const scrolled = {};
let current = "army";

/** @param {string} view */
export function show(view) {
  const views = findAll("[data-view]");
  scrolled[current] = scrollY;
  current = views.some(({ id }) => id === view) ? view : "army";
  for (const element of views) element.hidden = element.id !== current;
  for (const tab of findAll("nav [data-show]")) {
    tab.ariaCurrent = tab.dataset.show === current ? "page" : null;
  }
  history.replaceState(null, "", current === "army" ? location.pathname : `#${current}`);
  scrollTo(0, scrolled[current] ?? 0);
  if (current === "dice") loadHelper();
  refreshMap();
}

/** With the unit, target and other choices that were last made. */
function loadHelper() {
  const chosen = find("[data-helper][aria-pressed=true]");
  const selects = /** @type {HTMLSelectElement[]} */ (findAll("#helper select"));
  const values = Object.fromEntries(selects.map(({ name, value }) => [name, value]));
  find("#helper").replaceChildren();
  htmx.ajax("GET", chosen.dataset.helper, { source: "#helper", values });
  chosen.scrollIntoView({ block: "nearest", inline: "center" });
}

export function refreshMap() {
  if (current !== "map") return;
  htmx.process("#redraw");
  htmx.trigger("#redraw", "redraw");
}

on("click", "[data-show]", (button) => {
  // The alert is about one unit, which the server picks when none is in hand.
  if (button.id === "roll-due") find("#referee").replaceChildren();
  show(button.dataset.show ?? "");
});

on("click", "[data-helper], [data-prompt]", (pressed) => {
  const { prompt } = pressed.dataset;
  const chosen = prompt ? find(`#helper-${prompt}`) : pressed;
  for (const button of findAll("[data-helper]")) button.ariaPressed = String(button === chosen);
  show("dice");
});

// The server answers from the values that it has, so waiting taps go first.
onHtmx("htmx:confirm", ({ issueRequest }, event) => {
  if (!unsaved().length) return;
  event.preventDefault();
  sync().then(() => issueRequest(true));
});

onHtmx("htmx:afterRequest", ({ requestConfig }) => {
  markDestination();
  if (requestConfig.verb !== "post") return;
  document.querySelector("#verdict")?.scrollIntoView({ block: "center" });
  sync();
});

// Choosing a place on the map

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement | null} */ (document.getElementById(id));

on("click", "#ground", (ground, event) => {
  const { clientX, clientY } = /** @type {MouseEvent} */ (event);
  const toInches = ground.querySelector("svg")?.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toInches);
  for (const [id, inches] of Object.entries({ across: x, down: y })) {
    const input = field(id);
    if (!input) return;
    input.value = String(Math.max(0, Math.round(inches * 4) / 4));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

function markDestination() {
  const [x, y] = [field("across")?.value, field("down")?.value];
  const cross = x && y ? `M${x} ${y}m-1 0h2m-1-1v2` : "";
  document.getElementById("destination")?.setAttribute("d", cross);
}

on("input", "#across, #down", markDestination);
