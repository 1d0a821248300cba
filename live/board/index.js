// The teacher's board in a room.

import { field } from "../desk/parts.js";
import { Pythons } from "../desk/pythons.js";
import { bar, button, find, keepInStep, make, notice, say } from "../page/dom.js";
import { Store } from "../page/kept/store.js";
import { wordsFor } from "../page/refusal.js";
import { asking } from "../page/room/asking.js";
import { roomId } from "../page/room/id.js";
import { Site } from "../page/site.js";
import { withAnswers } from "./answers.js";
import { addClass, classTab } from "./class.js";
import { showLink, waitingList } from "./door.js";
import { lesson } from "./lesson.js";
import { Marking } from "./marking.js";
import { Room } from "./room.js";
import { settingTab } from "./setting.js";
import "../page/page.css";
import "../page/room/room.css";
import "../desk/desk.css";
import "./board.css";

const [KEY, TAB] = ["cardlab-board-key", "cardlab-board-tab"];
const PATIENCE = 20_000;
const NOT_SAVING = "The room cannot save anything. Free some space on its computer's disk. Students' work stays on their computers, and will be sent then.";

const site = new Site(new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src));
const store = new Store(() => {}, "sessionStorage");
const place = find(document, "#board");

/** A key has 32 characters. A link within the page, such as the one that skips to its content, has fewer. */
const hasKey = () => location.hash.length > 30;

/** The board may be on a projector, so the key leaves the address bar. It lasts as long as the tab. */
function takeKey() {
  if (hasKey()) store.set(KEY, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  return store.get(KEY) ?? "";
}

/** @param {Room} room */
function classMenu(room) {
  const menu = make("select", { onchange: () => room.do("open_class", { class_id: menu.value }) });
  room.follow(() => keepInStep(menu, room.now.classes.map(({ id, title }) => [[id, title], () => new Option(title, id, id === room.class_id, id === room.class_id)])));
  return field("Class", menu);
}

/** @param {Room} room */
function show(room) {
  const pythons = new Pythons(site.folder, (parts) => withAnswers(room.ask, parts));
  const marking = new Marking(room, pythons);
  const { element, setting } = settingTab(room, pythons, site, () => turnTo("Lesson"));
  /** @type {Record<string, HTMLElement>} */
  const tabs = { Lesson: lesson(room, () => (turnTo("Marks"), marking.mark())), "Set work": element, Marks: marking.element, Students: classTab(room) };
  const buttons = Object.keys(tabs).map((name) => button(name, () => turnTo(name)));
  /** @param {string} name */
  function turnTo(name) {
    const hadFocus = Object.values(tabs).some((each) => each.contains(document.activeElement));
    for (const [title, each] of Object.entries(tabs)) each.hidden = title !== name;
    for (const each of buttons) each.ariaPressed = String(each.textContent === name);
    if (hadFocus) buttons.find((each) => each.textContent === name)?.focus();
    store.set(TAB, name);
    room.look();
  }
  const trouble = make("div", { role: "alert", className: "desk-fault" });
  room.follow(() => say(trouble, room.trouble || (room.now.trouble && `${NOT_SAVING} (${room.now.trouble})`)));
  const ofClass = make("div", { className: "board-assignment" }, classMenu(room), button("New class", () => addClass(room), "live-quiet"), button("Show the students' link", () => showLink(room)));
  const top = Object.assign(bar(make("nav", { ariaLabel: "The board's parts" }, ...buttons), ofClass), { className: "live-toolbar board-tools board-top" });
  place.replaceChildren(top, trouble, waitingList(room), ...Object.values(tabs));
  turnTo(Object.hasOwn(tabs, store.get(TAB)) ? store.get(TAB) : "Lesson");
  addEventListener("beforeunload", (event) => (marking.open.isAtRisk || marking.running.isBusy || setting.isUnsaved) && event.preventDefault());
  room.watch();
}

async function start() {
  document.documentElement.classList.add("board-page");
  place.className = "desk";
  // A link that is pasted over this page's address changes only what follows the #.
  addEventListener("hashchange", () => hasKey() && (takeKey(), location.reload()));
  const ask = asking(site.root, takeKey(), PATIENCE);
  const first = await ask("board", { chosen: "" }).catch((error) => void place.replaceChildren(notice(wordsFor(error))));
  if (first) show(new Room(ask, first, store));
}

if (roomId()) start();
