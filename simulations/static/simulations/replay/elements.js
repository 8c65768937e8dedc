/** Finding and making elements. Text is only ever set as text. */

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} name
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function html(name, className, ...children) {
  const element = document.createElement(name);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(name, attributes, ...children) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/**
 * Mark an element as belonging to the step's actor or its target.
 * @param {Element} element
 * @param {number} piece
 * @param {import("./timeline.js").Step} step
 */
export function markPart(element, piece, step) {
  element.classList.toggle("is-acting", step.actor === piece);
  element.classList.toggle("is-targeted", step.target === piece && step.actor !== piece);
}
