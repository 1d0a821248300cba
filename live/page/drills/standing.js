// The table of skills on My progress.

import { make, table } from "../dom.js";
import { dayOf, DrillRecord, inWords, isDue, PAGE } from "./record.js";

/** @import { Skill } from "../../messages" */
/** @import { Student } from "../kept/student.js" */
/** @import { Site } from "../site.js" */

const SIGNS = { "not tried": "○", missed: "✗", growing: "◐", secure: "✓" };

/** @param {number} days from today */
const when = (days) => (days <= 0 ? "today" : days === 1 ? "tomorrow" : `in ${days} days`);

/** @param {Skill[]} skills @param {Student} student @param {Site} site */
export function skillsTable(skills, student, site) {
  const [known, today] = [new DrillRecord(student).standings, dayOf(Date.now())];
  const rows = skills.map(({ name, title }) => {
    const standing = known.get(name);
    const words = inWords(standing);
    return [
      make("th", { scope: "row" }, make("a", { href: `${site.address(PAGE)}?skills=${name}` }, title)),
      make("td", { className: words === "secure" ? "live-passed" : "" }, `${SIGNS[words]} ${words}`),
      make("td", {}, standing ? `${standing.right} of ${standing.tried} right. Due ${when(standing.due - today)}.` : ""),
    ];
  });
  const due = skills.filter(({ name }) => isDue(known.get(name))).length;
  const link = make("a", { href: site.address(PAGE) }, "Drills");
  const lead = make("p", {}, link, due ? ` has ${due} ${due === 1 ? "skill" : "skills"} due for you today.` : " has endless questions on each of these.");
  return [make("h2", {}, "Skills"), lead, Object.assign(table(["Skill", "Standing", "Replies"], rows), { className: "table live-skills" })];
}
