// Mark: the hand-ins go to the desk's sandbox, and the desk's record is kept in the room.

import { OpenClass } from "../desk/open-class.js";
import { counted, field, fields, folded, optional, TABLES, tick } from "../desk/parts.js";
import { Results } from "../desk/results.js";
import { Running } from "../desk/running.js";
import { Terms } from "../desk/term.js";
import { bar, button, make, say } from "../page/dom.js";
import { Refusal } from "../page/refusal.js";
import { assignmentMenu } from "./parts.js";

/** @import { Place } from "../desk/messages" */
/** @import { Pythons } from "../desk/pythons.js" */
/** @import { Room } from "./room.js" */

const NONE = "Nobody has handed this in. To mark their work as it stands, press Collect from the rest.";

/** @param {Room} room @returns {Place} */
const inRoom = ({ ask, class_id, removals }) => ({
  name: "The room",
  list: () => ask("list_marks", { class_id }),
  read: ({ key }) => ask("get_marks", { class_id, key }),
  write: ({ key, kind, classId: id, saved }, content, merged) => ask("keep_marks", { class_id, removals, key, kind, id, saved, content: new TextDecoder().decode(content), merged }),
});

export class Marking {
  #gradebook = optional("Gradebook", TABLES);
  #column = make("input", { type: "text" });
  #scale = make("input", { type: "checkbox" });
  #mark = button("Mark", () => this.mark(), "desk-main");
  #collect = button("Collect from the rest", () => this.running.faults.during(() => this.#take({ rest: true, newer: false })));
  #behind = make("span");
  #newer = make("div", { className: "live-notice" }, this.#behind, button("Collect their newer work", () => this.running.faults.during(() => this.#take({ rest: false, newer: true }))));
  #return = button("Return feedback", () => this.running.faults.during(() => this.#returnFeedback()), "desk-main");
  #standing = make("p");
  #more = folded("Gradebook: fill one in", fields(this.#gradebook.element, field("Gradebook column", this.#column)), tick("Scale to the gradebook's maximum", this.#scale));
  /** The assignment whose kept marks were last looked for. */
  #opened = "";

  /** @param {Room} room @param {Pythons} pythons */
  constructor(room, pythons) {
    this.room = room;
    const open = (this.open = new OpenClass(pythons, inRoom(room)));
    const running = (this.running = new Running(open, this.#mark));
    const catchUp = () => running.catchUp();
    const results = new Results(open, () => "", catchUp);
    const terms = new Terms(open, async (id) => (await room.choose((this.#opened = id)), await running.reopen(id), results.reveal()), catchUp);
    const marks = make("div", {}, results.element);
    const tools = bar(make("div", { className: "board-assignment" }, assignmentMenu(room), this.#mark, this.#collect, this.#return), ...running.controls);
    this.element = make("div", { hidden: true }, tools, this.#standing, this.#newer, this.#more, running.opening, ...running.notes, marks, make("h2", {}, "The term"), terms.element);

    const draw = () => {
      // A week that came from a saved term is none of the room's assignments.
      const isAnother = room.now.assignments.some(({ id }) => id === open.overview?.id && id !== room.assignment?.id);
      marks.hidden = isAnother;
      this.#return.hidden = running.isBusy || open.overview?.id !== room.assignment?.id || !room.assignment;
      results.element.inert = terms.element.inert = running.isBusy;
      this.#drawStanding();
    };
    for (const each of [open, running]) each.addEventListener("change", draw);
    let wasSilent = false;
    room.follow(() => {
      if (wasSilent && !room.trouble && !open.isKept) open.refresh();
      wasSilent = Boolean(room.trouble);
      draw();
      if (!this.element.hidden) this.#openKept();
    });
    addEventListener("focus", () => this.element.hidden || catchUp());
  }

  #drawStanding() {
    const { shown, students } = this.room.now;
    const handins = Object.values(shown?.handins ?? {});
    const fresh = handins.filter(({ is_new }) => is_new).length;
    const words = [`${handins.length} of ${students.length} have handed it in.`, fresh && `${counted(fresh, "hand-in")} still to mark.`, shown?.returned.length && `${shown.returned.length} can read their feedback.`];
    say(this.#standing, shown ? words.filter(Boolean).join(" ") : "Nothing has been set or handed in.");
    this.#collect.hidden = !shown || students.length === handins.length;
    const { behind } = this.room;
    this.#newer.hidden = !behind.length;
    say(this.#behind, `Changed since it was handed in: ${behind.join(", ")}. It is what they handed in that is marked.`);
  }

  /** Show the marks that the assignment on the board has already, if it has any. */
  async #openKept() {
    const id = this.room.assignment?.id ?? "";
    if (id === this.#opened || this.running.isBusy) return;
    this.#opened = id;
    await this.running.catchUp();
    const isKept = this.open.classes.some(({ weeks }) => weeks.some((week) => week.id === id && week.hasWork && !week.isRemoved));
    if (isKept && id === this.#opened && id !== this.open.overview?.id) await this.running.reopen(id);
  }

  async mark() {
    const { room, running } = this;
    const id = (this.#opened = room.assignment?.id ?? "");
    let last = 0;
    const done = await running.run(async () => {
      const given = await room.ask("get_handins", { id });
      if (!given.files.length) throw new Refusal(NONE);
      last = given.last;
      const handins = given.files.map(([path, notebook]) => ({ path, file: new Blob([notebook]) }));
      const form = { column: this.#column.value, scale: this.#scale.checked };
      return running.pythons.ask("begin_from_room", { about: given.about, form, files: { handins, gradebook: this.#gradebook.files() } });
    });
    if (!done) return;
    // They belong to this assignment now, and must not be taken for the next one's.
    this.#gradebook.empty();
    this.#column.value = "";
    if (this.open.isKept) await room.do("note_marked", { id, last });
  }

  /** @param {{rest: boolean, newer: boolean}} whose */
  async #take(whose) {
    const names = await this.room.ask("collect", { id: this.room.assignment?.id ?? "", ...whose });
    this.running.said.replaceChildren(make("p", {}, names.length ? `Collected from ${names.join(", ")}. Press Mark.` : "There was nothing to collect."));
  }

  async #returnFeedback() {
    await this.running.catchUp();
    const { id, pages, waiting } = await this.running.pythons.ask("feedback_for_a_room", {});
    await this.room.ask("return_feedback", { id, pages });
    const words = [`Feedback has gone to ${counted(Object.keys(pages).length, "student")}.`, waiting.length ? `It has not gone to ${waiting.join(", ")}, who have no score yet.` : "", "If you change a mark, return it again."];
    this.running.said.replaceChildren(make("p", {}, words.join(" ")));
  }
}
