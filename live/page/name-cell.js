// A worksheet's cell for the name. It shows the student's name, and another name that is typed there is a question.

import { attempt } from "./dialog.js";
import { button, make } from "./dom.js";
import { isSignedBy, NAME_CELL, signature } from "./kept/names.js";
import { change, giveName, mayTake, show } from "./people.js";

/** @import { Student } from "./kept/student.js" */
/** @import { Sheet } from "./sheet.js" */

/** Gives a function that settles any such question, and gives whose work it then is. @param {Sheet} sheet @returns {() => Promise<Student | null>} */
export function watchNameCell({ session, site, work: { student } }) {
  const cell = session.cells.find(({ id }) => id === NAME_CELL);
  if (!cell) return async () => student;
  const words = make("div", { role: "status" });
  cell.input.after(words);
  /** Whether the name is being typed for the first time, so that each key only carries it on. */
  let isFirst = false;
  let name = student.name;

  /** A name that has been typed, and is not the student's. */
  function other() {
    const typed = signature(cell?.source ?? "");
    return isSignedBy(typed, student.name) ? "" : typed;
  }
  const settle = async () => (other() ? giveName(student, other(), site) : student);
  const give = () => attempt("Your name was not saved", async () => show(student, await settle()));

  function draw() {
    const typed = other();
    if (typed === words.dataset.typed) return;
    words.dataset.typed = typed;
    words.className = typed ? "live-notice" : "";
    if (!typed) return words.replaceChildren();
    if (!student.name) return words.replaceChildren("This name is not on the work yet.", button(`I am ${typed}`, give));
    const disown = button(`I am not ${student.name}`, () => change(student, site, { takesWork: true, name: typed }));
    words.replaceChildren(`This is ${student.name}’s work.`, disown, button("Correct my name", give));
  }

  cell.onEdit = () => {
    const typed = signature(cell.source);
    isFirst ||= !student.name;
    if (isFirst) student.name = name = typed && mayTake(student, typed) ? typed : "";
    if (other()) student.sitting?.doubt();
  };
  cell.element.addEventListener("focusout", () => {
    if (isFirst && student.name) student.choose();
    isFirst = false;
    dispatchEvent(new Event("cardlab-saved"));
  });
  for (const kind of ["cardlab-saved", "storage"]) {
    addEventListener(kind, () => {
      if (name !== (name = student.name)) cell.load();
      draw();
    });
  }
  return settle;
}
