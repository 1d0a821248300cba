// One prediction from the whole class, and the spread of their replies.

import { code as shownCode, field } from "../desk/parts.js";
import { bar, button, keepInStep, make, say } from "../page/dom.js";
import { pause } from "../page/waiting.js";
import { askAndSend, onTheWall } from "./parts.js";

/** @import { Question } from "../page/room/messages" */
/** @import { Room } from "./room.js" */

const BETWEEN_LOOKS = 1000;

/** @param {Room} room */
export function askTheClass(room) {
  const text = make("input", { type: "text", value: "What will this print?", maxLength: 2000, required: true });
  const code = make("textarea", { className: "desk-typed", rows: 5, maxLength: 2000, spellcheck: false, autofocus: true });
  const body = [field("Your question", text), field("Code to show with it", code), "Each student types one short reply. You see the spread, with no names."];
  return askAndSend(room, "Ask for a prediction", body, "Ask", () => room.ask("ask_question", { class_id: room.class_id, text: text.value, code: code.value }));
}

/** @param {Question} question */
const replies = ({ spread }) => spread.reduce((sum, [, count]) => sum + count, 0);

/** @param {Question} question */
function chart(question) {
  const row = (/** @type {Question["spread"][number]} */ [text, count]) => make("li", {}, make("code", {}, text), make("meter", { value: count / replies(question), ariaHidden: "true" }), make("b", {}, String(count)));
  return make("div", {}, question.code && shownCode(question.code), make("ul", { className: "board-spread" }, ...question.spread.map(row)));
}

/** @param {Room} room */
async function project(room) {
  const body = make("div");
  onTheWall(room.now.question?.text ?? "", body);
  for (; body.isConnected; await pause(BETWEEN_LOOKS)) {
    const question = await room.ask("project_replies", { class_id: room.class_id }).catch(() => null);
    if (question) keepInStep(body, [[question, () => chart(question)]]);
  }
}

/** @param {Room} room */
export function questionPanel(room) {
  const { class_id } = room;
  const [title, count, body] = [make("h2"), make("span", { className: "live-hint" }), make("div")];
  const close = button("Take no more replies", () => room.do("close_question", { class_id }));
  const tools = bar(button("Project the replies", () => project(room)), close, button("Put it away", () => room.do("put_question_away", { class_id })), count);
  const element = make("div", { className: "board-panel", role: "group", ariaLabel: "The prediction" }, title, body, tools);
  room.follow(() => {
    const { question, students } = room.now;
    element.hidden = !question;
    if (!question) return;
    close.hidden = !question.is_open;
    say(title, question.text);
    say(count, `${replies(question)} replied, and ${students.filter(({ is_here }) => is_here).length} are here.`);
    keepInStep(body, [[question, () => chart(question)]]);
  });
  return element;
}
