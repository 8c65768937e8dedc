/** Answers for the tracker's pages when the network does not. `offline.js` fills the caches. */

/**
 * @typedef {Event & {request: Request, respondWith(answer: Promise<Response>): void,
 *   waitUntil(work: Promise<unknown>): void}} WorkerEvent
 * @type {{skipWaiting(): void, clients: {claim(): Promise<void>},
 *   addEventListener(type: string, listen: (event: WorkerEvent) => void): void}}
 */
const worker = /** @type {any} */ (self);

const PRIVATE_CACHE = "muster-pages";
const TRACKER_PAGE = /^\/play\/([0-9a-f-]{36}\/)?$/;
const NEEDED_FILE = /^\/static\/(?!.*favicon)/;
const CHANGE_OF_PLAYER = /^\/(sign-in|sign-out|join|reset)\//;
const PATIENCE = 3000;
const DOUBT_LASTS = 10000;

/** After a page has come from the cache, its files do not each wait for the network too. */
let doubtUntil = 0;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.method !== "GET") {
    if (CHANGE_OF_PLAYER.test(pathname)) event.waitUntil(caches.delete(PRIVATE_CACHE));
  } else if (NEEDED_FILE.test(pathname)) {
    event.respondWith(fileFor(request));
  } else if (request.mode === "navigate" && TRACKER_PAGE.test(pathname) && !search) {
    event.respondWith(pageFor(request));
  }
});

/** @type {(request: Request, kept: Response) => Promise<Response>} */
const networkOr = (request, kept) =>
  new Promise((resolve) => {
    setTimeout(resolve, PATIENCE, kept);
    fetch(request).then(
      (response) => resolve(response.status < 500 ? response : kept),
      () => resolve(kept),
    );
  });

/** @param {Request} request */
async function fileFor(request) {
  const kept = await caches.match(request, { ignoreVary: true });
  if (!kept) return fetch(request);
  return Date.now() < doubtUntil ? kept : networkOr(request, kept);
}

/** @param {Request} request */
async function pageFor(request) {
  const kept = await caches.match(request, { cacheName: PRIVATE_CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  const response = await networkOr(request, kept);
  doubtUntil = response === kept ? Date.now() + DOUBT_LASTS : 0;
  // Sent to sign in, or no longer in the game: what was kept is not for whoever is here now.
  if (response.type === "opaqueredirect") await caches.delete(PRIVATE_CACHE);
  else if (!response.ok)
    await (await caches.open(PRIVATE_CACHE)).delete(request.url, { ignoreVary: true });
  return response;
}
