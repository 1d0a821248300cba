// Python can send pictures faster than the page can draw them, which would leave no time to hear Stop.
// So the page rests now and then. What arrives meanwhile queues up, and only the latest of it is drawn.

import { pause } from "./waiting.js";

// In milliseconds.
const MOST_WORK = 60;
const REST = 30;

let worked = 0;

/** Draw something, and then rest if it is time to. @param {() => unknown} draw */
export async function paced(draw) {
  const began = performance.now();
  await draw();
  worked += performance.now() - began;
  if (worked < MOST_WORK) return;
  worked = 0;
  await pause(REST);
}
