// Python can send pictures faster than the page can draw them, which would leave no time to hear Stop.
// So the page rests now and then. What arrives meanwhile queues up, and only the latest of it is drawn.

import { pause } from "./waiting.js";

/** The page draws for this much of the time at most. The rest is for messages, and for the reader. */
const SHARE = 1 / 2;
// In milliseconds.
const RUN_UP = 600; // so that a few pictures, or one move of a game, never wait
const LONGEST_REST = 1000;

/** When the drawing so far will have had its rest. */
let restedAt = 0;
let countedTo = 0;
let isUnpainted = false;

function countAsDrawing() {
  const now = performance.now();
  restedAt = Math.min(Math.max(restedAt, countedTo) + (now - countedTo) / SHARE, now + RUN_UP + LONGEST_REST);
  countedTo = now;
}

/** Laying a picture out and painting it may cost far more than putting it in the page did. */
async function countUntilPainted() {
  isUnpainted = true;
  await new Promise(requestAnimationFrame);
  await pause(0);
  countAsDrawing();
  isUnpainted = false;
}

/** Draw something, and then rest if it is time to. @param {() => unknown} draw */
export async function paced(draw) {
  // A tab that is put away is never painted.
  if (!isUnpainted || document.hidden) countedTo = performance.now();
  await draw();
  countAsDrawing();
  if (!isUnpainted) countUntilPainted();
  const rest = restedAt - countedTo - RUN_UP;
  if (rest > 0) await pause(rest);
}
