// The service worker, which lets the book work with no network. It never touches saved work.
// It is the same for every edition: each page asks the host which edition is current.

import { AnotherSite, inUse, isKept, keepAll, noteTeacher, ofPage, openPage } from "./editions.js";
import { collectLetters } from "./mailbox.js";
import { file, root, worker } from "./shelf.js";

const FOR_TEACHERS = "book/teachers/";
const NOT_KEPT = "There is no connection, and the teachers' pages are not in this browser's copy of the book. Open any of them once with a connection, and they will all be kept.";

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
    const plain = fetch(event.request); // as if there were no service worker
    return path.startsWith(FOR_TEACHERS) ? plain.catch(() => new Response(NOT_KEPT, { status: 503, headers: { "Content-Type": "text/plain" } })) : plain;
  }
}

worker.addEventListener("fetch", (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== root.origin || !pathname.startsWith(root.pathname)) return;
  const path = pathname.slice(root.pathname.length);
  event.respondWith(path === "mailbox" ? collectLetters(searchParams) : answer(path, event));
});

/** @param {string} request @param {Client} page */
async function serve(request, { id, url }) {
  if (request === "claim") return worker.clients.claim();
  if (url.startsWith(root + FOR_TEACHERS)) await noteTeacher();
  if (await isKept(id)) return "kept";
  return request === "keep" ? keepAll(id) : "wanting";
}

worker.addEventListener("message", (event) => {
  const served = serve(event.data, /** @type {Client} */ (event.source)).catch(() => "failed");
  event.waitUntil(served.then((result) => event.ports[0]?.postMessage(result)));
});
