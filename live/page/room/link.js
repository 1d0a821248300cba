// A page's link to the room. Every two seconds it sends what is new, and asks for the news.
// One student at a time has a seat in a browser. When another takes over, it is given up.

import { chosenIn, Student } from "../kept/student.js";
import { wordsFor } from "../refusal.js";
import { queue } from "../waiting.js";
import { asking, Trouble } from "./asking.js";
import { roomId } from "./id.js";
import { Keeping } from "./keeping.js";
import { sitDown } from "./sitting-down.js";

/** @import { Site } from "../site.js" */
/** @import { Ask, News, Seat } from "./messages" */

// In milliseconds.
const BETWEEN_TURNS = 2000;
const BETWEEN_SIGNS_OF_LIFE = 60_000;
/** Longer than the minute for which a browser lets a hidden tab sleep. */
const TO_COME_BACK = 120_000;

/** Sends "change" after each turn, and passes on the events of its `Keeping`. */
export class Link extends EventTarget {
  /** @type {News | null} */
  news = null;
  /** @type {Keeping | null} */
  keeping = null;
  /** Why the last turn failed, if it did. */
  trouble = "";
  /** What else the page has to send. @type {(ask: Ask) => Promise<void>} */
  report = async () => {};
  #name = `cardlab-seat-${roomId()}`;
  #key = "";
  #inTurn = queue();
  /** @type {Promise<void> | null} */
  #next = null;
  #isStirred = false;
  #stayed = -Infinity;

  /** @param {Student} student whoever this page was opened for @param {Site} site @param {string} page */
  constructor(student, site, page) {
    super();
    this.student = student;
    this.site = site;
    this.page = page;
  }

  start() {
    for (const kind of ["keydown", "pointerdown", "wheel"]) addEventListener(kind, () => (this.#isStirred = true), { capture: true, passive: true });
    for (const kind of ["online", "visibilitychange"]) addEventListener(kind, () => this.turn());
    addEventListener("cardlab-deleted", (event) => this.keeping?.note(/** @type {CustomEvent} */ (event).detail, { isDeleted: true }));
    // Whoever opens a shared computer, some minutes after its last tab was closed, may be anybody.
    const { seat, student } = this;
    const isDeserted = Date.now() - (student.store.get(`${this.#name}-used`) ?? Date.now()) > TO_COME_BACK;
    if (seat && !seat.isOwn && isDeserted && student.sitting?.store.get(this.#name) !== seat.since) this.leave();
    setInterval(() => this.turn(), BETWEEN_TURNS);
    this.turn();
  }

  /** @returns {Seat | null} */
  get seat() {
    return this.student.store.get(this.#name);
  }

  set seat(seat) {
    this.student.store.set(this.#name, seat);
  }

  /** Whether this page's student is in the room, even if it is not answering. */
  get isJoined() {
    const { seat } = this;
    return seat?.student === this.student.id && !seat.isLeaving;
  }

  get ask() {
    return asking(this.site.root, this.seat?.key);
  }

  /** However often this is called, one turn is under way and at most one is waiting. */
  turn() {
    return (this.#next ??= this.#inTurn(async () => {
      this.#next = null;
      const { seat } = this;
      if (seat?.key !== this.#key) [this.#key, this.news, this.keeping] = [seat?.key ?? "", null, null];
      this.#noteInUse(seat);
      try {
        if (seat) await this.#exchange(seat).catch((error) => this.#ifShutOut(seat, error));
        this.trouble = "";
      } catch (error) {
        this.trouble = wordsFor(error);
      }
      this.student.isNamedByRoom = this.isJoined;
      this.dispatchEvent(new Event("change"));
    }));
  }

  /** Not at every turn, since other tabs hear of it. @param {Seat | null} seat */
  #noteInUse(seat) {
    const [{ store, sitting }, used] = [this.student, `${this.#name}-used`];
    if (!seat || Math.abs(Date.now() - store.get(used)) > TO_COME_BACK / 6) store.set(used, seat && Date.now());
    sitting?.store.set(this.#name, seat?.since ?? null);
  }

  leave() {
    if (this.seat) this.seat = { ...this.seat, isLeaving: true };
    return this.turn();
  }

  /** @param {Seat} seat */
  async #exchange(seat) {
    const ask = asking(this.site.root, seat.key);
    if (seat.student === undefined) return this.#settle(seat, await ask("news", { page: "" }));
    const keeping = await this.#keepingFor(seat);
    const isReplaced = seat.student !== chosenIn(this.student.store) || !keeping.student.ids.includes(String(seat.mark));
    if (isReplaced && !seat.isLeaving) this.seat = { ...seat, isLeaving: true };
    const hear = () => ask("news", { page: document.hidden ? "" : this.page });

    // A full disk must not keep the news from coming.
    const refusal = await Promise.all([this.news && this.isJoined && this.report(ask), keeping.send(), this.#stay(ask)]).then(() => null, (error) => error);
    if (refusal && refusal.status !== 507) throw refusal;
    const [news, isFirst] = [await hear(), !this.news];
    if (keeping.student.name !== news.name && !isReplaced) {
      keeping.student.name = news.name;
      dispatchEvent(new Event("cardlab-saved"));
    }
    keeping.cannotAsk = Boolean(this.seat?.isLeaving || news.is_ending);
    await keeping.catchUp(news).finally(() => (this.news = news));
    if (await keeping.handIn()) this.news = await hear();
    if (refusal) throw refusal;
    if (this.seat?.isLeaving || news.is_ending) await this.#standUp(seat, keeping);
    else if (isFirst) this.turn();
  }

  /** @param {Ask} ask */
  async #stay(ask) {
    if (!this.#isStirred || Math.abs(Date.now() - this.#stayed) < BETWEEN_SIGNS_OF_LIFE) return;
    await ask("stay", {});
    [this.#isStirred, this.#stayed] = [false, Date.now()];
  }

  /** @param {Seat} seat @param {News} news */
  async #settle(seat, { id, name }) {
    if (document.hidden || this.seat?.student !== undefined) return;
    const mark = `room-${id}`;
    const next = await sitDown(this.student, name, mark, this.site);
    this.seat = { ...seat, student: next.id, mark };
    if (next.id !== this.student.id) return location.reload();
    dispatchEvent(new Event("cardlab-saved"));
    this.turn();
  }

  /** @param {Seat} seat */
  async #keepingFor({ key, student: id, mark = "" }) {
    if (this.keeping) return this.keeping;
    const owner = id === this.student.id ? this.student : new Student(this.student.store, this.student.sitting, id);
    const keeping = new Keeping(owner, mark, asking(this.site.root, key), await this.site.book(), this.site.edition);
    keeping.open = this.page;
    for (const kind of ["merged", "renewed"]) {
      keeping.addEventListener(kind, (event) => owner === this.student && this.dispatchEvent(new CustomEvent(kind, event)));
    }
    return (this.keeping = keeping);
  }

  /** A key that the room does not know tells nothing about the work, so all of that stays. @param {Seat} seat @param {unknown} error */
  async #ifShutOut(seat, error) {
    if (!(error instanceof Trouble) || error.status !== 401) throw error;
    if (error.why === "lapsed" && seat.student !== undefined) await this.#standUp(seat, await this.#keepingFor(seat));
    else if (this.seat?.key === seat.key) this.seat = null;
  }

  /** The next student at this computer finds nothing of theirs, unless the room lacks some of it. @param {Seat} seat @param {Keeping} keeping */
  async #standUp(seat, keeping) {
    const hasAll = await keeping.ask("leave", { revisions: keeping.revisions });
    if (this.seat?.key === seat.key) this.seat = null;
    const { student } = keeping;
    const isKept = hasAll && !keeping.unsent.length && !keeping.wanted.length;
    if (student.id !== chosenIn(student.store)) {
      if (isKept) student.erase();
      return void dispatchEvent(new Event("cardlab-saved"));
    }
    if (isKept) student.clear();
    location.replace(`${this.site.address("book/room")}?left=${isKept ? "all" : "some"}`);
  }
}
