// The service worker, which lets the book work with no network. It never touches saved work.
// It is the same for every edition: each page asks the host which edition is current.

import { AnotherSite, inUse, isKept, keepAll, ofPage, openPage } from "./editions.js";
import { collectLetters } from "./mailbox.js";
import { file, root, worker } from "./shelf.js";

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

/** @param {string} path @param {FetchEvent} event */
async function partOfPage(path, event) {
  const own = await ofPage(event.clientId);
  // A page that was open before this worker took control has no edition noted.
  const edition = (own ? [own] : await inUse()).find(({ files }) => Object.hasOwn(files, path));
  return edition ? file(edition, path, event) : fetch(event.request);
}

/** @param {string} path @param {FetchEvent} event */
async function answer(path, event) {
  try {
    return await (event.request.mode === "navigate" ? openPage : partOfPage)(decodeURIComponent(path), event);
  } catch (error) {
    if (error instanceof AnotherSite) await worker.registration.unregister();
    return fetch(event.request); // as if there were no service worker
  }
}

worker.addEventListener("fetch", (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== root.origin || !pathname.startsWith(root.pathname)) return;
  const path = pathname.slice(root.pathname.length);
  event.respondWith(path === "mailbox" ? collectLetters(searchParams) : answer(path, event));
});

/** @param {string} request @param {string} id */
async function serve(request, id) {
  if (request === "claim") return worker.clients.claim();
  if (await isKept(id)) return "kept";
  return request === "keep" ? keepAll(id) : "wanting";
}

worker.addEventListener("message", (event) => {
  const served = serve(event.data, /** @type {Client} */ (event.source).id).catch(() => "failed");
  event.waitUntil(served.then((result) => event.ports[0]?.postMessage(result)));
});
