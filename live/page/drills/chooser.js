// Which skills to practise, and a teacher's link to them or test of them.

import { attempt } from "../dialog.js";
import { bar, button, make, quiet } from "../dom.js";
import { inWords, isDue } from "./record.js";

/** @import { Skill } from "../../messages" */
/** @import { DrillRecord } from "./record.js" */

export class Chooser extends EventTarget {
  #summary = make("summary");
  #boxes;

  /** @param {Skill[]} skills @param {DrillRecord} record */
  constructor(skills, record) {
    super();
    this.record = record;
    const asked = new URLSearchParams(location.search).get("skills")?.split(",").filter(Boolean) ?? [];
    /** Those in the address that this book does not have. */
    this.unknown = asked.filter((name) => !skills.some((each) => each.name === name));
    const wanted = asked.length > this.unknown.length ? asked : this.#usual(skills);
    this.#boxes = skills.map((skill) => {
      const box = make("input", { type: "checkbox", checked: wanted.includes(skill.name), onchange: () => this.#changed() });
      return { skill, box, standing: make("span", { className: "live-hint" }) };
    });
    const groups = [...new Set(skills.map(({ chapter }) => chapter))].map((title) => {
      const own = this.#boxes.filter(({ skill }) => skill.chapter === title);
      return make("fieldset", {}, make("legend", {}, title), ...own.map(({ skill, box, standing }) => make("label", {}, box, skill.title, standing)));
    });
    const tickAll = (/** @type {boolean} */ isOn) => () => (this.#boxes.forEach(({ box }) => (box.checked = isOn)), this.#changed());
    this.element = make("details", { className: "drill-skills" }, this.#summary, bar(quiet("Tick all", tickAll(true)), quiet("Tick none", tickAll(false))), make("div", { className: "drill-groups" }, ...groups));
    this.draw();
  }

  get chosen() {
    return this.#boxes.flatMap(({ skill, box }) => (box.checked ? [skill.name] : []));
  }

  /** Their last choice, or else what they have worked on, or else the first page's; and any that is due. @param {Skill[]} skills */
  #usual(skills) {
    const [known, { student }] = [this.record.standings, this.record.work];
    const begun = new Set(student.works().map(({ page }) => page.replace("exercises/", "book/")));
    const { skills: last } = this.record.work.about;
    const reached = skills.filter(({ name, page }) => isDue(known.get(name)) || (last ? last.includes(name) : known.has(name) || begun.has(page)));
    return (reached.length ? reached : skills.filter(({ page }) => page === skills[0].page)).map(({ name }) => name);
  }

  draw() {
    const [known, { chosen }] = [this.record.standings, this];
    const due = chosen.filter((name) => isDue(known.get(name))).length;
    this.#summary.textContent = `Choose skills (${chosen.length} chosen${due ? `, ${due} due today` : ""})`;
    for (const { skill, standing } of this.#boxes) standing.textContent = known.has(skill.name) ? inWords(known.get(skill.name)) : "";
  }

  get #link() {
    return `${location.origin}${location.pathname}?skills=${this.chosen.join(",")}`;
  }

  #changed() {
    this.record.work.note({ skills: this.chosen });
    history.replaceState(null, "", this.#link);
    this.draw();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {((skills: string[]) => Promise<void>) | null} downloadTest null in the students' edition */
  offerToShare(downloadTest) {
    const link = make("input", { type: "text", readOnly: true, onfocus: () => link.select() });
    const show = () => (link.value = this.#link);
    show();
    this.addEventListener("change", show);
    this.element.append(make("label", { className: "drill-reply" }, "A link to these skills", link));
    if (downloadTest) this.element.append(bar(button("Download them as a test", () => attempt("The test was not made", () => downloadTest(this.chosen)))));
  }
}
