/**
 * `hx-ext="morph" hx-swap="morph"` changes what is inside the target to match the answer, keeping
 * the elements that are in both. Replacing them would lose the focus, the scroll position, and a
 * click that is half made.
 */

import { on, onHtmx } from "./events.js";

export const { htmx } = /** @type {any} */ (window);

const CONTROLS = "input, select, textarea";

/** Controls changed since their form was last sent, of which an answer knows nothing yet. */
const unsent = new WeakSet();

/** @param {HTMLElement} control */
function markUnsent(control) {
  const { type, name } = /** @type {HTMLInputElement} */ (control);
  // Choosing one radio button changes the others of its name too, with no event of theirs.
  const changed = type === "radio" ? document.getElementsByName(name) : [control];
  for (const one of changed) unsent.add(one);
}

on("input", CONTROLS, markUnsent, true);

onHtmx("htmx:configRequest", ({ elt }) => {
  for (const control of [elt, ...elt.querySelectorAll(CONTROLS)]) unsent.delete(control);
});

htmx.defineExtension("morph", {
  /** @type {(style: string, target: Element, answer: DocumentFragment) => Element[] | false} */
  handleSwap(style, target, answer) {
    if (style !== "morph") return false;
    morphChildren(target, answer.getElementById(target.id) ?? answer);
    htmx.process(target);
    return [];
  },
});

/**
 * @param {Element} parent
 * @param {Element | DocumentFragment} wanted
 */
function morphChildren(parent, wanted) {
  const wantedIds = new Set(Array.from(wanted.children, (child) => child.id));
  for (const child of Array.from(parent.children)) {
    if (child.id && !wantedIds.has(child.id)) child.remove();
  }
  const byId = new Map(Array.from(parent.children, (child) => [child.id, child]));
  let next = parent.firstChild;
  for (const node of Array.from(wanted.childNodes)) {
    const kept = idOf(node) ? byId.get(idOf(node)) : likeness(node, next);
    byId.delete(idOf(node));
    if (kept) {
      // An element that holds the focus would lose it if it moved, so the others move past it.
      const stays = kept.contains(document.activeElement);
      while (next && next !== kept && (stays || next instanceof Text)) {
        const passed = next;
        next = removed(passed);
        if (passed instanceof Element) parent.append(passed);
      }
      if (kept === next) next = next.nextSibling;
      else parent.insertBefore(kept, next);
      morph(kept, node);
    } else {
      parent.insertBefore(node, next);
    }
  }
  while (next) next = removed(next);
}

/** @param {Node} node */
const idOf = (node) => (node instanceof Element ? node.id : "");

/**
 * The node at `next`, if it can become the wanted one. An element looks past any text.
 * @param {Node} wanted
 * @param {ChildNode | null} next
 */
function likeness(wanted, next) {
  const old = wanted instanceof Element && next instanceof Text ? next.nextElementSibling : next;
  return old?.nodeName === wanted.nodeName && !idOf(old) ? old : null;
}

/** @param {ChildNode} node */
function removed(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

/**
 * @param {Node} old
 * @param {Node} wanted
 */
function morph(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  const { value, checked } = /** @type {HTMLInputElement} */ (unsent.has(old) ? old : wanted);
  copyAttributes(old, wanted);
  morphChildren(old, wanted);
  if (old.matches(CONTROLS)) {
    const control = /** @type {HTMLInputElement} */ (old);
    if (control.value !== value) control.value = value;
    if (control.checked !== checked) control.checked = checked;
  }
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function copyAttributes(old, wanted) {
  // Whether a section is unfolded is the player's choice.
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}
