// The students' link: the way in, and then what has been set and what has come back.

import { attempt, showUntilClosed } from "../dialog.js";
import { bar, button, find, give, hint, keepInStep, make, say } from "../dom.js";
import { Door, whatIsSeen } from "./door.js";
import { standing } from "./strip.js";

/** @import { Link } from "./link.js" */
/** @import { News, Task } from "./messages" */

/** In milliseconds after joining. */
const CODE_IN_SIGHT = 60_000;
const NOTHING_SET = "Nothing is set yet. You can open any page of the book, and hand in any worksheet.";
const ABOUT_THE_CODE = "Write it down, and tell nobody. With your name, it opens your work next lesson, or at another computer.";

/** @param {Link} link @param {Task} task */
async function showFeedback(link, { id, title }) {
  const page = await link.ask("get_feedback", { id });
  const frame = make("iframe", { title: `Feedback on ${title}`, srcdoc: page });
  frame.setAttribute("sandbox", "");
  const dialog = make("dialog", { className: "live-dialog room-feedback", ariaLabel: frame.title });
  dialog.append(bar(button("Close", () => dialog.close()), button("Download it", () => give(`Feedback on ${title}.html`, page, "text/html"))), frame);
  await showUntilClosed(dialog);
}

/** @param {Link} link @param {Task} task @param {string} words @param {boolean} isHere whether this computer has it */
function line(link, task, words, isHere) {
  const title = isHere ? make("a", { href: link.site.address(task.page) }, task.title) : make("b", {}, task.title);
  const read = button("Read my feedback", () => attempt("Your feedback did not open", () => showFeedback(link, task)));
  read.ariaLabel = `Read my feedback on ${task.title}`;
  return make("li", {}, title, make("span", {}, words), task.returned_at ? read : "");
}

/** @param {Link} link @param {News} news */
function inside(link, { name, code }) {
  const isNew = Date.now() - (link.seat?.since ?? 0) < CODE_IN_SIGHT;
  const own = make("details", { open: isNew }, make("summary", {}, "Your code"), make("p", { className: "room-code" }, `${code.slice(0, 3)} ${code.slice(3)}`), make("p", {}, ABOUT_THE_CODE));
  const leave = () => link.leave();
  return make(
    "div",
    {},
    make("p", {}, "You are in the room as ", make("b", {}, name), "."),
    own,
    make("h2", {}, "Your work"),
    make("ul", { className: "room-tasks" }),
    make("h2", {}, "When you have finished"),
    bar(button("Leave the room", leave), button(`I am not ${name}`, leave)),
    hint("Your work stays in the room, and is taken off this computer."),
    ...whatIsSeen(),
  );
}

/** @param {Link} link @param {HTMLElement} place */
export function showHome(link, place) {
  const door = new Door(link);
  const said = make("p", { role: "status" });
  const body = make("div");
  place.replaceChildren(said, body);

  function draw() {
    const { seat, news, isJoined, student, trouble } = link;
    const isOutside = !seat || Boolean(seat.isLeaving && trouble);
    say(said, isOutside ? trouble : isJoined && news ? "" : trouble || "One moment…");
    say(find(document, "article h1"), isJoined && news ? news.class_title : "The room");
    if (isOutside) return keepInStep(body, [["door", () => (queueMicrotask(() => door.open()), door.element)]]);
    if (!isJoined || !news) return keepInStep(body, []);
    keepInStep(body, [[[news.name, news.code], () => inside(link, news)]]);
    /** @type {[unknown, () => HTMLElement][]} */
    const lines = news.assignments.map((task) => {
      const [words, isHere] = [standing(task), !task.edition || Boolean(student.work(task.page).shelved)];
      return [[task, words, isHere], () => line(link, task, words, isHere)];
    });
    keepInStep(find(body, ".room-tasks"), lines.length ? lines : [["none", () => make("li", {}, NOTHING_SET)]]);
  }
  link.addEventListener("change", draw);
  draw();
}
