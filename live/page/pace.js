// Python can redraw a picture faster than the page can, which would leave no time to hear Stop.

const RUN_UP = 3;

/** Lets a few drawings through at once. If they keep coming, each waits for the browser to catch up. */
export class Pace {
  #inARow = 0;
  #lastAt = 0;

  /** Null if there is no need to wait. @returns {Promise<unknown> | null} */
  wait() {
    this.#inARow = performance.now() - this.#lastAt < 60 ? this.#inARow + 1 : 0;
    return this.#inARow < RUN_UP || document.hidden ? null : nextFrame(50);
  }

  drawn() {
    this.#lastAt = performance.now();
  }
}

/** @param {number} rest milliseconds more */
export function nextFrame(rest = 0) {
  // A tab that is put away gets no more frames.
  return new Promise((resume) => (requestAnimationFrame(() => setTimeout(resume, rest)), setTimeout(resume, 1000)));
}
