/**
 * The taps that the server has not confirmed. Each is stored under a key of its own, so two tabs
 * never overwrite each other's. Both may send the same tap; the server applies it once.
 */

import { setup } from "./game.js";

/** @typedef {import("./game.js").Tap} Tap */

const prefix = `muster-tap ${setup.state.player} ${setup.api} `;

/** @type {Map<string, {order: number, tap: Tap}>} */
const waiting = new Map();

let hasStorageFailed = false;

/** Whether closing the page would lose taps, because the browser refuses to store them. */
export const isAtRisk = () => hasStorageFailed && waiting.size > 0;

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    hasStorageFailed = true;
  }
}

/** Take in the taps of other tabs and of earlier visits. */
export function gather() {
  withStorage((storage) => {
    for (const [key, text] of Object.entries(storage)) {
      if (key.startsWith(prefix)) waiting.set(key.slice(prefix.length), JSON.parse(text));
    }
  });
}

/** In the order in which they were made. */
export const unsaved = () =>
  [...waiting.values()].sort((a, b) => a.order - b.order).map(({ tap }) => tap);

/** @param {Tap} tap */
export function keep(tap) {
  gather();
  const order = 1 + Math.max(0, ...Array.from(waiting.values(), (entry) => entry.order));
  waiting.set(tap.id, { order, tap });
  withStorage((storage) => storage.setItem(prefix + tap.id, JSON.stringify({ order, tap })));
}

/** @param {string[]} ids */
export function forget(ids) {
  for (const id of ids) {
    if (waiting.delete(id)) withStorage((storage) => storage.removeItem(prefix + id));
  }
}
