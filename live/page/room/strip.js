// The strip that stays at the top of a page in a room: how the work stands, Hand in, help, and what the teacher sends.

import { ask, attempt } from "../dialog.js";
import { button, clockTime, keepInStep, make, say } from "../dom.js";
import { makeSure, show } from "../people.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Work } from "../kept/work.js" */
/** @import { Link } from "./link.js" */
/** @import { News, Task } from "./messages" */

const OUTSIDE = "You have not joined the room, so this work is only on this computer.";
const AWAY = "Keep this tab open and carry on: your work is saved on this computer, and will be sent.";
const CLASH = "You changed the same cell on two computers. That page is not being kept in the room until you choose.";
const NOT_SET = "Your teacher has not set this notebook in the room. To give it to them, download it.";

/** @param {Task | undefined} task */
export function standing(task) {
  if (!task?.handin) return task?.is_closed ? "Closed." : "";
  const { at, how, is_behind } = task.handin;
  const what = how === "collected" ? "Your teacher collected this" : `Handed in${how && " late"}`;
  return `${what}, ${clockTime(at)}.${is_behind ? " Your changes since then are not in it." : ""}`;
}

export class Strip {
  #kept = make("span", { className: "live-hint" });
  #handed = make("span", { role: "status", className: "room-handed" });
  #handIn = button("Hand in", () => attempt("Your work was not sent", () => this.#wantHandIn()), "room-main");
  #help = button("Ask for help", () => attempt("Your teacher was not told", () => this.#toggleHelp()));
  #home = make("a");
  #now = make("a");
  #messages = make("div", { ariaLive: "polite" });
  #bar;

  /** @param {Link} link @param {Work | null} work that of this page, if it is a worksheet @param {() => Promise<Student | null>} settle any name that has been typed in it */
  constructor(link, work, settle) {
    this.link = link;
    this.work = work;
    this.settle = settle;
    this.#home.href = link.site.address("book/room");
    this.#bar = make("div", { className: "room-strip", role: "group", ariaLabel: "The room" }, this.#handIn, this.#handed, this.#help, this.#kept, this.#now, this.#home);
    this.element = make("div", { className: "room" }, this.#bar, this.#messages);
    link.addEventListener("change", () => this.#draw());
    addEventListener("cardlab-edited", () => say(this.#kept, link.isJoined && !link.trouble ? "Saving…" : this.#kept.textContent));
    this.#draw();
  }

  get #task() {
    return this.link.news?.assignments.find(({ page }) => page === this.link.page);
  }

  #draw() {
    const { link, work } = this;
    const { isJoined, keeping, news, trouble, page } = link;
    const isHome = page === "book/room";
    this.#bar.hidden = isHome;
    this.#handIn.hidden = !isJoined || !work;
    this.#help.hidden = !isJoined;
    say(this.#help, news?.wants_help ? "I no longer need help" : "Ask for help");
    say(this.#home, isJoined ? "My class" : "Go to the room");
    this.#bar.classList.toggle("room-outside", !isJoined);
    say(this.#kept, isJoined ? this.#keptWords() : OUTSIDE);
    const waiting = keeping?.sent(page).isWanted && (trouble ? "Waiting for the room. It will be sent with any changes that you make." : "Sending…");
    say(this.#handed, isJoined && work ? waiting || standing(this.#task) : "");
    this.#drawWhatIsSet();
    this.#drawMessages();
  }

  #keptWords() {
    const { keeping, news, trouble, page } = this.link;
    if (trouble || keeping?.clashes.has(page) || keeping?.refusals.has(page)) return "Not in the room yet";
    return news && keeping && !keeping.unsent.includes(page) ? "Kept in the room" : "Saving…";
  }

  #drawWhatIsSet() {
    const { isJoined, news, page, site } = this.link;
    const [latest] = news?.assignments ?? [];
    const isElsewhere = isJoined && latest?.set_at && latest.page !== page && !latest.handin && !latest.is_closed;
    this.#now.hidden = !isElsewhere;
    if (isElsewhere) [this.#now.href, this.#now.textContent] = [site.address(latest.page), `Set now: ${latest.title}`];
  }

  #drawMessages() {
    const { isJoined, keeping, news, trouble, page } = this.link;
    const notice = (/** @type {(Node | string)[]} */ ...parts) => make("div", { className: "live-notice" }, ...parts);
    const refusals = [...(keeping?.refusals.values() ?? [])].map(({ words }) => `Some of your work is only on this computer. ${words}`);
    const faults = [trouble && `${trouble} ${AWAY}`, keeping?.rejections.get(page), ...new Set(refusals)].flatMap((words) => words || []);
    /** @type {[unknown, () => HTMLElement][]} */
    const items = faults.map((words) => [words, () => notice(words)]);
    if (keeping?.clashes.size) items.push([CLASH, () => notice(CLASH, button("Choose", () => this.#choose()))]);
    for (const { id, text } of news?.notes ?? []) {
      const read = () => attempt("That note is still here", async () => (await this.link.ask("read_note", { id }), this.link.turn()));
      items.push([id, () => notice(make("span", { className: "room-note" }, make("b", {}, "Your teacher says: "), text), button("OK", read))]);
    }
    if (news?.question) items.push([["question", news.question.id], () => this.#question(/** @type {NonNullable<News["question"]>} */ (news.question))]);
    keepInStep(this.#messages, isJoined ? items : []);
  }

  /** @param {NonNullable<News["question"]>} question */
  #question({ id, text, code, reply }) {
    const box = make("input", { type: "text", value: reply ?? "", maxLength: 200, autocomplete: "off", autocapitalize: "off", spellcheck: false, required: true });
    const said = make("span", { role: "status" }, reply === null ? "" : "Sent.");
    const form = make("form", { className: "live-notice room-question" }, make("span", { className: "room-note" }, make("b", {}, "Your teacher asks: "), text), code && make("pre", { tabIndex: 0 }, code));
    form.append(make("label", {}, "Your prediction", box), make("button", { className: "live-button" }, "Send"), said);
    box.oninput = () => say(said, "");
    form.onkeydown = (event) => event.stopPropagation(); // the theme has keys of its own
    form.onsubmit = async (event) => {
      event.preventDefault();
      say(said, await this.link.ask("reply", { question: id, text: box.value }).then(() => "Sent.", (error) => error.message));
    };
    return form;
  }

  async #choose() {
    if (await this.link.keeping?.choose()) await this.link.turn();
  }

  async #wantHandIn() {
    const { link } = this;
    let student = await this.settle();
    student &&= await makeSure(student, link.site);
    show(link.student, student);
    if (student !== link.student) return;
    if (!link.keeping) await link.turn();
    if (!link.keeping) return void (await ask("Your work was not sent", [link.trouble], { OK: null }));
    if (link.news && link.page.startsWith("workbench/") && !this.work?.about.edition && !this.#task) return void (await ask("This is not for the room", [NOT_SET], { OK: null }));
    link.keeping.rejections.delete(link.page);
    link.keeping.note(link.page, { isWanted: true });
    this.#draw();
    await link.turn();
    if (link.keeping?.clashes.has(link.page)) await this.#choose();
  }

  async #toggleHelp() {
    const { link } = this;
    const box = make("input", { type: "text", maxLength: 200, autocomplete: "off", autofocus: true });
    const body = ["Your teacher will see that you are waiting, and your code. Carry on trying meanwhile.", make("label", {}, "What is the trouble? You can leave this empty.", box)];
    if (link.news?.wants_help) await link.ask("need_no_help", {});
    else if (await ask("Ask for help", body, { Ask: null, Cancel: null })) await link.ask("ask_for_help", { page: link.page, text: box.value });
    await link.turn();
  }
}
