// A student's replies to drills, and how each skill stands. docs/saved-work.md describes the format.
// Each spell of practice is one cell of the drills page, so it is saved, merged and moved as any work is.

import { newId } from "../hash.js";

/** @import { Student } from "../kept/student.js" */
/** @typedef {{at: number, skill: string, isRight: boolean}} Reply */
/** @typedef {{level: number, due: number, right: number, tried: number, today: number}} Standing `level` is 0 after a miss, and `due` is a day */

export const PAGE = "book/drills";
const LINE = /^(\d{4}-\d\d-\d\dT[\d:]{8}Z) ([\w-]+) (right|wrong)$/gm;
const DAYS_OFF = [1, 2, 4, 8, 16];
const SECURE = 3;
/** After this long, somebody else may be at the keys. */
const PAUSE = 2 * 60_000;
const MOST_IN_A_CELL = 200;

/** The number of the day, by the clock on the wall. @param {number} time */
export const dayOf = (time) => Math.floor((time - new Date(time).getTimezoneOffset() * 60_000) / 86_400_000);

/** @param {string} text @returns {Reply[]} */
export const repliesIn = (text) => [...text.matchAll(LINE)].map(([, at, skill, result]) => ({ at: Date.parse(at), skill, isRight: result === "right" })).filter(({ at }) => at);

/** A clean day moves a skill up only if it was due, so that cramming cannot make it secure. @param {Reply[]} replies @param {number} today */
export function standings(replies, today) {
  /** @type {Map<string, Map<number, boolean[]>>} */
  const days = new Map();
  for (const { at, skill, isRight } of replies.toSorted((a, b) => a.at - b.at)) {
    const own = days.get(skill) ?? new Map();
    // A computer whose clock is ahead must not put a skill off for years.
    const day = Math.min(dayOf(at), today);
    days.set(skill, own.set(day, [...(own.get(day) ?? []), isRight]));
  }
  /** @type {Map<string, Standing>} */
  const found = new Map();
  for (const [skill, own] of days) {
    let [level, due] = [0, 0];
    for (const [day, results] of own) {
      const isClean = results.every(Boolean);
      if (isClean && day < due) continue;
      level = isClean ? level + 1 : 0;
      due = day + DAYS_OFF[Math.min(level, DAYS_OFF.length - 1)];
    }
    const all = [...own.values()].flat();
    found.set(skill, { level, due, right: all.filter(Boolean).length, tried: all.length, today: own.get(today)?.length ?? 0 });
  }
  return found;
}

/** @param {Standing | undefined} standing */
export const inWords = (standing) => (!standing ? "not tried" : !standing.level ? "missed" : standing.level < SECURE ? "growing" : "secure");

/** @param {Standing | undefined} standing */
export const isDue = (standing) => Boolean(standing && standing.due <= dayOf(Date.now()));

/** Those that are due come first, and missed ones before the rest. Then each gets its turn. @param {string[]} skills @param {Map<string, Standing>} known @param {number} today */
export function nextOf(skills, known, today) {
  const scored = skills.map((skill) => {
    const standing = known.get(skill);
    const urgency = !standing ? 2 : standing.due > today ? 3 : Math.min(standing.level, 1);
    return { skill, score: Math.min(urgency, 2) * 1e6 + (standing?.today ?? 0) * 10 + urgency + Math.random() };
  });
  return scored.sort((a, b) => a.score - b.score)[0].skill;
}

export class DrillRecord {
  #cell = "";
  #last = 0;

  /** @param {Student} student */
  constructor(student) {
    this.work = student.work(PAGE);
  }

  get standings() {
    const { work } = this;
    const texts = work.added.flatMap(({ id, deleted }) => (deleted ? [] : [work.read(id)?.source ?? ""]));
    return standings(texts.flatMap(repliesIn), dayOf(Date.now()));
  }

  /** @param {string} skill @param {boolean} isRight */
  add(skill, isRight) {
    const { work } = this;
    const text = () => work.read(this.#cell)?.source ?? "";
    const isThere = work.added.some(({ id, deleted }) => id === this.#cell && !deleted);
    if (!isThere || Date.now() - this.#last > PAUSE || repliesIn(text()).length >= MOST_IN_A_CELL) {
      this.#cell = `replies-${newId()}`;
      work.added = [...work.added, { id: this.#cell, kind: "raw", after: null }];
    }
    this.#last = Date.now();
    const line = `${new Date().toISOString().slice(0, 19)}Z ${skill} ${isRight ? "right" : "wrong"}\n`;
    work.edit({ id: this.#cell, original: "", own: true }, text(), text() + line);
    dispatchEvent(new Event("cardlab-saved"));
  }
}
