// On every page: has the whole book kept for use with no network, and says when it is.

import { button, make } from "./dom.js";
import { askService, serviceWorkers } from "./service.js";
import { nextEvent, pause } from "./waiting.js";

/** A reader who runs nothing waits this long, so that the first result has the network to itself. */
const MILLISECONDS_OF_QUIET = 8000;
const MILLISECONDS_BETWEEN_TRIES = 60_000;
const WORDS = {
  kept: ["available offline", "The whole book is kept in this browser, and works with no network."],
  keeping: ["keeping a copy…", "The rest of the book is being fetched, so that it will work with no network."],
  "no-room": ["no room for a copy", "This browser has too little space to keep the book, so it needs the network."],
};

async function firstResultOrQuiet() {
  const isBusy = () => document.querySelector('[data-python="loading"], .desk-progress:not([hidden]), div.cell[data-state]:not([data-state="idle"])');
  const isDue = () => document.querySelector("div.cell[data-runs]") || performance.now() > MILLISECONDS_OF_QUIET;
  do await pause(1000);
  while (isBusy() || !isDue());
}

/** @param {URL} root of the site */
export async function keepForOffline(root) {
  const workers = serviceWorkers();
  if (!workers) return;
  const status = make("span", { className: "live-offline" });
  document.querySelector(".header-article-items__start")?.append(status);
  /** @param {string} [state] */
  function show(state = "") {
    const [text, title] = WORDS[/** @type {keyof typeof WORDS} */ (state)] ?? ["", ""];
    Object.assign(status, { textContent: text, title });
    document.documentElement.dataset.offline = state;
  }

  if (workers.controller && (await askService(root, "ask")) === "kept") return show("kept");
  if (/** @type {any} */ (navigator).connection?.saveData) await new Promise((press) => status.append(button("Keep a copy", () => press(0))));
  else await firstResultOrQuiet();
  if ((await askService(root, "ask")) !== "refused") {
    /** What the page has fetched already. downloads.js adds to it. @type {Promise<void>[]} */
    const detail = [];
    dispatchEvent(new CustomEvent("cardlab-keeping", { detail }));
    await Promise.allSettled(detail);
  }
  for (;;) {
    show("keeping");
    // A browser may end a service worker in the middle of a long task. Asking again carries on.
    const state = await Promise.race([askService(root, "keep"), pause(5 * MILLISECONDS_BETWEEN_TRIES)]);
    show(typeof state === "string" ? state : "");
    if (state === "failed") await Promise.race([pause(MILLISECONDS_BETWEEN_TRIES), nextEvent(window, "online")]);
    else if (state) return;
  }
}
