/** The builder's one screen: which pane is shown, an offer's sheet, and swapping two stats. */

import { on, onHtmx } from "../common/events.js";
import { htmx } from "../common/morph.js";

const builder = /** @type {HTMLElement} */ (document.getElementById("builder"));

onHtmx("htmx:afterRequest", () => {
  document.title = `${builder.querySelector("h1")?.textContent} · Muster`;
});

const entry = /** @type {HTMLDialogElement} */ (document.getElementById("entry"));

entry.addEventListener("htmx:afterSwap", () => entry.showModal());

on("click", "[data-show]", ({ dataset }) => {
  if (builder.dataset.pane !== dataset.show && !isWide()) {
    builder.dataset.pane = dataset.show;
    const top = builder.querySelector("header")?.getBoundingClientRect().bottom ?? 0;
    if (top < 0) window.scrollBy(0, top);
  }
  if (dataset.shelf !== undefined) showShelf(dataset.shelf);
});

const isWide = () => document.getElementById("pane-switch")?.offsetHeight === 0;

/** @param {string} kind */
function showShelf(kind) {
  const shelf = /** @type {HTMLSelectElement} */ (document.getElementById("shelf"));
  const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  shelf.value = kind;
  search.value = "";
  shelf.dispatchEvent(new Event("input", { bubbles: true }));
  if (isWide()) search.focus();
}

on("change", "#stats", (form) => {
  if (form.querySelectorAll("[name=stats]:checked").length === 2) htmx.trigger(form, "swap");
});

// A form with several fields and no button does not send itself on Enter.
on("keydown", ".builder__form input", (input, event) => {
  if (/** @type {KeyboardEvent} */ (event).key !== "Enter") return;
  event.preventDefault();
  input.closest("form")?.requestSubmit();
});
