/**
 * Keeps this page, and what it is made of, for the service worker to answer with. Browsers allow
 * that only on HTTPS and localhost. Elsewhere this does nothing, and taps are as safe without it.
 */

/** The worker deletes this one when somebody signs in or out. */
const PRIVATE = "muster-pages";
const FILES = "muster-files";

const isPossible = "serviceWorker" in navigator && "caches" in window;

/** @type {(url: string, state: object) => Promise<void>} */
export async function keepState(url, state) {
  if (!isPossible) return;
  const response = new Response(JSON.stringify(state));
  await caches
    .open(PRIVATE)
    .then((cache) => cache.put(url, response))
    .catch(() => {});
}

/** @type {(url: string) => Promise<import("./game.js").State | undefined>} */
export async function keptState(url) {
  if (!isPossible) return;
  return caches
    .match(url, { cacheName: PRIVATE })
    .then((response) => response?.json())
    .catch(() => {});
}

/** @type {(name: string, urls: Iterable<string>) => Promise<void>} */
async function keepAll(name, urls) {
  const cache = await caches.open(name);
  for (const url of urls) {
    const response = await fetch(url, { redirect: "manual" });
    if (response.ok) await cache.put(url, response);
  }
}

async function keepPage() {
  await navigator.serviceWorker.register("/service-worker.js");
  await Promise.all([navigator.serviceWorker.ready, document.fonts.ready]);
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name.split("#")[0]);
  await keepAll(FILES, new Set(loaded.filter((url) => url.includes("/static/"))));
  await keepAll(PRIVATE, new Set([location.pathname, "/play/"]));
  document.documentElement.dataset.kept = "";
}

// With no network this fails, and the copy from last time stays.
if (isPossible) addEventListener("load", () => keepPage().catch(() => {}));
