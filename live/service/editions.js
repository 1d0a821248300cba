// Which edition each page is of. A page gets the newest, and then only that edition's files.

import * as shelf from "./shelf.js";

/** @import { Edition } from "./shelf.js" */

/** Milliseconds for which a bad connection may hold up a book that is all here. */
const PATIENCE = 2000;
/** A page that is being opened is not yet among the clients. */
const MILLISECONDS_TO_OPEN = 60_000;
const AT_ONCE = 4;
const TEACHER = "teacher";

export class AnotherSite extends Error {}

/** @param {string} key */
async function noted(key) {
  const [digest] = (await shelf.readNote(key))?.split(" ") ?? [];
  return digest ? shelf.edition(digest) : undefined;
}

/** The last edition that was kept entire. */
export const whole = () => noted("whole");
/** @param {string} id */
export const ofPage = (id) => noted(`page-${id}`);
/** @param {string} id @param {Edition} edition */
export const notePage = (id, { digest }) => shelf.put(`page-${id}`, `${digest} ${Date.now()}`).catch(() => {});

/** Those that a page may be using, newest first. */
export async function inUse() {
  const pages = (await shelf.keys()).filter((key) => key.startsWith("page-"));
  const notes = await Promise.all(["newest", "whole", ...pages].map(shelf.readNote));
  const digests = new Set(notes.flatMap((note) => note?.split(" ")[0] ?? []));
  return (await Promise.all([...digests].map((digest) => shelf.edition(digest)))).flatMap((each) => each ?? []);
}

/** The edition that the host has now. */
async function published() {
  const response = await fetch(new URL("edition.txt", shelf.root), { cache: "no-store" });
  const [, digest] = (await response.text()).match(/^cardlab (\w+)/) ?? [];
  // Some other site has this address now, as happens on localhost.
  if (response.status === 404 || (response.ok && !response.redirected && !digest)) throw new AnotherSite();
  const edition = digest && (await shelf.edition(digest, true));
  if (!edition) throw new Error(`the host answered ${response.status}`);
  await shelf.put("newest", digest).catch(() => {});
  return edition;
}

/** @param {Promise<Response>} fresh @param {(edition: Edition) => Promise<Response>} open */
async function orElseKept(fresh, open) {
  const kept = await whole();
  const late = new Promise((_, refuse) => kept && setTimeout(refuse, PATIENCE));
  try {
    return /** @type {Response} */ (await Promise.race([fresh, late]));
  } catch (error) {
    const other = !(error instanceof AnotherSite) && (kept ?? (await noted("newest")));
    if (!other) throw error;
    return open(other);
  }
}

/** A page of the published edition if that can be had, and otherwise of the kept one. @param {string} path @param {FetchEvent} event */
export async function openPage(path, event) {
  /** @type {Map<Response, Edition>} */
  const sources = new Map();
  /** @param {Edition} edition */
  async function open(edition) {
    const found = [path, `${path}.html`, `${path}index.html`].find((each) => Object.hasOwn(edition.files, each));
    const response = await (found ? shelf.file(edition, found, event) : fetch(event.request));
    sources.set(response, edition);
    return response;
  }
  const fresh = published().then(open);
  event.waitUntil(fresh.catch(() => {})); // if it is too late for this visit, it is ready for the next
  const response = await orElseKept(fresh, open);
  const edition = sources.get(response);
  if (edition) await notePage(event.resultingClientId, edition);
  return response;
}

/** @param {Edition} edition */
async function missing({ files }) {
  const here = new Set(await shelf.keys());
  return Object.entries(files).filter(([, [digest, , , isForTeachers]]) => !here.has(digest) && (!isForTeachers || here.has(TEACHER)));
}

/** From now on, the copy has the desk and the teachers' pages too. */
export const noteTeacher = () => shelf.put(TEACHER, "").catch(() => {});

/** Whether all that a page could ask for is here. @param {string} id */
export async function isKept(id) {
  const [mine, kept] = await Promise.all([ofPage(id), whole()]);
  return Boolean(kept && mine?.digest === kept.digest && !(await missing(kept)).length);
}

/** Keep all of the published edition. The one before stays until then. @param {string} id of the page that asks */
export async function keepAll(id) {
  const edition = await published();
  if (!(await ofPage(id))) await notePage(id, edition);
  const wanted = await missing(edition);
  async function fetchSome() {
    for (let next; (next = wanted.pop()); ) {
      const [path, [digest, , isPacked]] = next;
      await shelf.download(digest, isPacked ? undefined : path);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, fetchSome));
  if ((await missing(edition)).length) return "no-room";
  await shelf.put("whole", edition.digest);
  await forgetTheRest();
  return "kept";
}

async function forgetTheRest() {
  const open = new Set((await shelf.worker.clients.matchAll({ includeUncontrolled: true })).map(({ id }) => `page-${id}`));
  const keys = await shelf.keys();
  for (const key of keys.filter((each) => each.startsWith("page-") && !open.has(each))) {
    const since = Number((await shelf.readNote(key))?.split(" ")[1]);
    if (!(Date.now() - since < MILLISECONDS_TO_OPEN)) await shelf.remove(key);
  }
  const needed = new Set((await inUse()).flatMap(({ digest, files }) => [digest, ...Object.values(files).map(([each]) => each)]));
  for (const key of keys) if (/^[0-9a-f]+$/.test(key) && !needed.has(key)) await shelf.remove(key);
}
