// The page's end of the service worker.

import { roomId } from "./room/id.js";
import { nextEvent } from "./waiting.js";

/** The browser's service workers, unless it forbids them, as it does on plain HTTP from another computer. A room has none either. */
export function serviceWorkers() {
  try {
    return roomId() ? null : (navigator.serviceWorker ?? null);
  } catch {
    return null;
  }
}

/**
 * Start the service worker, and resolve to its answer, or to "refused" if it is not allowed here.
 * @param {URL} root of the site @param {"ask" | "keep" | "claim"} request
 * @returns {Promise<"kept" | "wanting" | "no-room" | "failed" | "refused" | undefined>}
 */
export async function askService(root, request) {
  const workers = serviceWorkers();
  const script = new URL("service-worker.js", root).href;
  const isOurs = workers?.controller?.scriptURL === script;
  const registration = await (isOurs ? workers?.ready : workers?.register(script))?.catch(() => null);
  const worker = registration && (registration.active ?? registration.waiting ?? registration.installing);
  if (!worker) return "refused";
  while (worker.state !== "activated") {
    if (worker.state === "redundant") return "failed";
    await nextEvent(worker, "statechange");
  }
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
