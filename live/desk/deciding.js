// An answer beside its verdict, and the boxes in which the teacher has the last word.

import { showUntilClosed } from "../page/dialog.js";
import { bar, button, hint, make, prose, say } from "../page/dom.js";
import { code, field, folded } from "./parts.js";
import { Rubric } from "./rubric.js";

/** @import { Item } from "./messages" */
/** @import { OpenClass } from "./open-class.js" */

/** @type {Record<string, [string, string]>} */
export const STATUSES = {
  passed: ["✓", "Right"],
  failed: ["✗", "Wrong"],
  "not started": ["○", "Not started"],
  "cannot tell": ["?", "Could not be marked here"],
  "for the teacher": ["?", "For you to mark"],
  "not set": ["–", "Not in their older worksheet"],
  decided: ["✎", "Your mark"],
};
const STALE = "This has changed, or is marked differently, since you decided. What you wrote does not count until you keep it or edit it.";

/**
 * Each key press is saved, for all of `alike`. `owner` is the box that says whose it is.
 * @param {OpenClass} open @param {Item[]} alike @param {{owner?: HTMLInputElement, rubric?: Rubric}} more
 */
function decisionBoxes(open, alike, { owner, rubric }) {
  const [item] = alike;
  const { exercise, worth, found } = item;
  const chosen = new Set(item.items);
  const mark = make("input", { type: "text", inputMode: "decimal", value: item.mark, placeholder: String(found ?? ""), autocomplete: "off" });
  const comment = make("textarea", { value: item.comment, rows: 2, maxLength: 10_000 });
  const fault = make("div", { role: "alert", className: "desk-fault" });
  const stale = make("div", { className: "live-notice" }, STALE, button("Keep my decision", () => (mark.focus(), save())));

  async function save() {
    stale.remove();
    const decision = { labels: alike.map(({ label }) => label), exercise, mark: mark.value, comment: comment.value, owner: owner?.value ?? "", items: [...chosen] };
    const wrong = await open.change("decide", decision).then(
      (words) => words && `${words} It is not counted.`,
      (error) => `This has not been saved, so copy it somewhere safe. ${error.message}`,
    );
    say(fault, wrong);
    mark.ariaInvalid = String(Boolean(wrong));
  }
  for (const box of [mark, comment, owner]) box?.addEventListener("input", save);
  const boxes = make("div", { className: "desk-boxes" }, field(`${exercise ? "Points" : "Score"} out of ${worth}`, mark), field("Comment", comment));
  return make("div", {}, item.isStale ? stale : "", rubric?.ticks(chosen, save) ?? "", boxes, fault);
}

/** The first of some answers that are alike, with one decision for them all. @param {OpenClass} open @param {Item[]} alike @param {string} title @param {Rubric} rubric @param {Node | string} more */
export function answerCard(open, alike, title, rubric, more = "") {
  const [item] = alike;
  const [sign, words] = STATUSES[item.status] ?? STATUSES["cannot tell"];
  const says = ["failed", "cannot tell"].includes(item.status) ? prose(item.message) : [];
  const heading = make("b");
  const total = make("p", { className: "live-hint", role: "status" });
  const verdict = make("div", {}, make("p", {}, heading, ...says), item.form && hint(`In the form with ${item.form}.`));
  const example = item.lines.map(([label, text]) => make("div", { dataset: { label } }, make("dt", {}, label), make("dd", {}, code(text))));
  const card = make(
    "div",
    { className: "desk-answer", role: "group", ariaLabel: `${alike.map(({ name }) => name).join(", ")}: ${item.exercise}`, dataset: { status: item.status } },
    make("p", { className: "desk-whose" }, title),
    make("div", { className: "desk-beside" }, item.answer ? code(item.answer) : "", verdict),
    example.length ? folded("What was tried", make("dl", {}, ...example)) : "",
    more,
    decisionBoxes(open, alike, { rubric }),
    total,
  );
  function showStanding() {
    const cell = open.overview?.rows.find(({ label }) => label === item.label)?.cells[open.overview.exercises.indexOf(item.exercise)];
    const isDecided = cell?.status === "decided";
    const isUnmarked = cell?.points === null && card.querySelector(".desk-ticks :checked");
    heading.textContent = `${(isDecided && item.status === "for the teacher" ? STATUSES.decided : [sign, words]).join(" ")}. `;
    say(total, isDecided ? `${alike.length > 1 ? "Each gets" : "It gets"} ${cell.points} of ${item.worth}.` : isUnmarked ? "No mark yet. Type one, or tick an item that gives points." : "");
  }
  const follow = () => (card.isConnected ? showStanding() : open.removeEventListener("change", follow));
  showStanding();
  open.addEventListener("change", follow);
  return card;
}

/** Everything about one student, in a dialog. Resolves when it is closed. @param {OpenClass} open @param {string} label */
export async function showStudent(open, label) {
  const { name, paths, candidates, items, rubrics, files } = await open.pythons.ask("student", { label });
  if (document.querySelector("dialog[open]")) return;
  const [whole, ...answers] = items;
  const people = make("datalist", { id: "desk-people" }, ...(open.overview?.people ?? []).map((each) => new Option(each)));
  const owner = make("input", { type: "text", value: whole.owner, placeholder: name, autocomplete: "off" });
  owner.setAttribute("list", people.id);
  const giveTo = (/** @type {string} */ text) => () => ((owner.value = text), owner.dispatchEvent(new Event("input")));
  const standing = make("p", { role: "status" });
  function showStanding() {
    const row = open.overview?.rows.find((each) => each.label === label);
    const words = !row ? "" : row.isLeftOut ? "Left out. To bring it back, empty the box below." : `${row.score === null ? "Needs attention" : `${row.score} out of ${row.outOf}`}. ${row.note}`;
    say(standing, words);
  }
  showStanding();
  open.addEventListener("change", showStanding);

  const dialog = make("dialog", { className: "live-dialog desk desk-student", ariaLabel: name });
  dialog.append(
    make("div", { className: "desk-top" }, make("h2", {}, name), button("Done", () => dialog.close())),
    hint(`From ${paths.join(", ")}`),
    standing,
    field("Whose it is (for a group, put ; between the names)", owner, people),
    bar(...candidates.map((each) => button(`It is from ${each}`, giveTo(each))), button("Leave it out", giveTo("nobody"))),
    make("div", { role: "group", ariaLabel: "The whole hand-in" }, decisionBoxes(open, [whole], { owner })),
    ...answers.map((item) => answerCard(open, [item], item.exercise, new Rubric(open, item.exercise, rubrics[item.exercise]))),
    ...files.map(([path, text]) => folded(`The text of ${path}`, code(text))),
  );
  await showUntilClosed(dialog);
  open.removeEventListener("change", showStanding);
}
