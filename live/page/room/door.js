// The form by which a student joins.

import { button, hint, list, make, say } from "../dom.js";
import { wordsFor } from "../refusal.js";
import { pause } from "../waiting.js";
import { asking, Trouble } from "./asking.js";

/** @import { Link } from "./link.js" */

const BETWEEN_LOOKS = 1500;
/** @type {Record<string, string>} */
const LEFT = {
  all: "You have left the room. Your work is kept there, and has been taken off this computer. Join again to carry on.",
  some: "You have left the room, but it does not have all of your work. That is still on this computer. Join again here to send it.",
};

export const whatIsSeen = () => [
  make("h2", {}, "What your teacher can see"),
  list(["Your name, and which page of this book you have open.", "Everything that you type in the book's cells, as you go, and what each check says.", "What you hand in, and what you ask or reply."]),
  make("p", {}, "They see nothing else on your computer, and may show the class a mistake with no name on it. Other students cannot see your work, so long as you leave the room before you leave a shared computer."),
];

export class Door {
  #title = make("p");
  #name = make("input", { type: "text", maxLength: 80, autocomplete: "off", required: true });
  #names = make("div", { className: "live-toolbar", role: "group", ariaLabel: "The class list" });
  #code = make("input", { type: "text", maxLength: 20, autocomplete: "off", autocapitalize: "characters", spellcheck: false });
  #isOwn = make("input", { type: "checkbox" });
  #fault = make("p", { role: "alert", className: "live-fault" });
  #knock = button("Ask my teacher to let me in", () => this.#trying(() => this.#wait()));
  #proof = make("div", { hidden: true }, make("label", {}, "Your code", this.#code), hint("It was shown when you first joined. If you have lost it, your teacher can let you in."));
  #waiting = make("div", { role: "status" });
  #form = make("form", { className: "room-door" });
  #isBusy = false;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
    this.ask = asking(link.site.root);
    this.#knock.hidden = true;
    const join = make("button", { className: "live-button room-main" }, "Join");
    const own = make("label", { className: "room-tick" }, this.#isOwn, "Nobody else uses this computer, so keep me in the room");
    this.#form.append(this.#names, make("label", {}, "Your name", this.#name), this.#fault, this.#proof, own, make("div", { className: "live-toolbar" }, join, this.#knock));
    this.#form.onkeydown = (event) => event.stopPropagation(); // the theme has keys of its own
    this.#form.onsubmit = (event) => (event.preventDefault(), this.#trying(() => this.#join()));
    const left = LEFT[new URLSearchParams(location.search).get("left") ?? ""];
    this.element = make("div", {}, left ? make("div", { className: "live-notice" }, left) : "", this.#title, this.#form, this.#waiting, ...whatIsSeen());
  }

  async open() {
    const { name, ids, sitting } = this.link.student;
    if (sitting?.isConfirmed && !ids.some((id) => id.startsWith("room-"))) this.#name.value ||= name;
    this.#name.focus();
    const { title, names } = await this.ask("door", {}).catch(() => ({ title: "", names: [] }));
    say(this.#title, title && `This is the room for ${title}. ${names.length ? "Pick your name, or type it." : "Type your full name, as your teacher knows it."}`);
    this.#names.replaceChildren(...names.map((name) => button(name, () => ((this.#name.value = name), this.#name.focus()))));
  }

  /** @param {() => Promise<unknown>} step */
  async #trying(step) {
    if (this.#isBusy || !this.#form.reportValidity()) return;
    this.#isBusy = true;
    say(this.#fault, "");
    try {
      // The last student's work is sent first.
      if (this.link.seat) await this.link.leave();
      if (this.link.seat) throw new Trouble(this.link.trouble);
      await step();
    } catch (error) {
      say(this.#fault, wordsFor(error));
      if (error instanceof Trouble && error.why) this.#knock.hidden = false;
      if (error instanceof Trouble && error.why === "code") (this.#proof.hidden = false), this.#code.focus();
    }
    this.#isBusy = false;
  }

  async #join() {
    const { key } = await this.ask("join", { name: this.#name.value, code: this.#code.value, is_own: this.#isOwn.checked });
    await this.#enter(key);
  }

  /** @param {string} key */
  #enter(key) {
    this.link.seat = { key, since: Date.now(), isOwn: this.#isOwn.checked };
    this.#form.reset();
    this.#proof.hidden = this.#knock.hidden = true;
    history.replaceState(null, "", location.pathname);
    return this.link.turn();
  }

  async #wait() {
    const { key, number } = await this.ask("knock", { name: this.#name.value, is_own: this.#isOwn.checked });
    this.#form.hidden = true;
    const stop = button("Stop waiting", () => (this.#form.hidden = false));
    this.#waiting.replaceChildren(make("p", {}, `${this.#name.value}, wait here for your teacher. They may ask for this number:`), make("p", { className: "room-code" }, String(number)), stop);
    stop.focus();
    let why = "waiting";
    while (why === "waiting" && this.#form.hidden) {
      await pause(BETWEEN_LOOKS);
      why = await asking(this.link.site.root, key)("news", { page: "" }).then(() => "", (error) => (error.status === 401 ? error.why : "waiting"));
    }
    this.#waiting.replaceChildren();
    this.#form.hidden = false;
    if (!why) await this.#enter(key);
    else if (why !== "waiting") throw new Trouble("Your teacher has not let you in. Speak to them, and then ask again.", 401, why);
  }
}
