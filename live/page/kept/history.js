// Which of a cell's texts came from which. It is worked out from clocks that count edits, and never from the time.

import { hash } from "../hash.js";

/** @import { Clock, Known, Lineage, Text, Version } from "../notebook" */

/** Other programs add and remove a last newline. @param {Text} text */
export const digest = (text) => (text === null ? "deleted" : hash(text.trimEnd()));

/** @param {Clock} clock @param {string} writer @returns {Clock} */
export const tick = (clock, writer) => ({ ...clock, [writer]: (clock[writer] ?? 0) + 1 });

/** Whether one has seen every edit that the other has. @param {Clock} one @param {Clock} other */
const covers = (one, other) => Object.entries(other).every(([writer, count]) => one[writer] >= count);

/** @param {Clock} one @param {Clock} other */
export const follows = (one, other) => covers(one, other) && !covers(other, one);

/** @param {Clock[]} clocks @returns {Clock} */
export function joined(clocks) {
  /** @type {Clock} */
  const all = {};
  for (const [writer, count] of clocks.flatMap(Object.entries)) all[writer] = Math.max(all[writer] ?? 0, count);
  return all;
}

/**
 * If a cell's text is not what was last recorded, another program or an earlier release has edited it since.
 * @param {Known | null | undefined} known @param {Text} text @param {Text} starter @returns {Lineage}
 */
export function caughtUp(known, text, starter) {
  const [clock, now] = [known?.clock ?? {}, digest(text)];
  return now === (known?.digest ?? digest(starter)) ? { clock, made: known?.made } : { clock: tick(clock, `x${now}`) };
}

/** Whether one has seen the other's text typed, and gone on from it. @param {Version} one @param {Version} other */
const replaces = (one, other) => covers(one.clock, other.made ?? other.clock) && !covers(other.clock, one.made ?? one.clock);

/**
 * The texts that nothing has replaced. More than one is a question for the student.
 * @param {Version[]} versions @param {string} starter @returns {Lineage & {texts: Text[]}}
 */
export function merge(versions, starter) {
  const standing = versions.filter((each) => !versions.some((other) => replaces(other, each)));
  // A file that has been tampered with can make a ring, in which each replaces the next.
  const latest = standing.length ? standing : versions;
  // Where one side reset or deleted a cell and the other worked on it, the work stays.
  const work = latest.filter(({ text }) => text !== null && digest(text) !== digest(starter));
  const kept = work.length ? work : [latest.find(({ text }) => text !== null) ?? latest[0]];
  const texts = kept.map(({ text }) => text).filter((text, place, all) => all.findIndex((each) => digest(each) === digest(text)) === place);
  const [clock, made] = [joined(versions.map((each) => each.clock)), joined(kept.map((each) => each.made ?? each.clock))];
  return { texts, clock, made: covers(made, clock) ? undefined : made };
}

/** Whether much of a text has gone. @param {string} before @param {string} after */
export function isWiped(before, after) {
  let [start, end] = [0, 0];
  const most = Math.min(before.length, after.length);
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.slice(start, before.length - end).trim().length > Math.min(before.length / 2, 20);
}
