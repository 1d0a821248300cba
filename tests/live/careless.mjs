// node careless.mjs SEEDS: the pages' own code for keeping work, with no browser.

import assert from "node:assert/strict";

Object.assign(globalThis, { self: globalThis, dispatchEvent() {}, document: { currentScript: { src: "http://book.test/a/b/c/page.js" } } });
const load = (name) => import(`../../live/page/${name}.js`);
const [{ Store }, { Sitting }, { Student, chosenIn }] = await Promise.all(["store", "sitting", "student"].map((name) => load(`kept/${name}`)));
const [{ Arrivals }, { Move, changesOf }, { asFile, allPieces, placesOf }, { readOrigin }] = await Promise.all(["files/arrivals", "files/moving", "pieces", "origin"].map(load));

const PAGE = "exercises/sheet";
const QUESTIONS = ["answer-a", "answer-b", "answer-c"];
const cell = (id, source) => ({ id, cell_type: "code", source, metadata: {} });
const cells = [cell("student-name", 'student_name = ""'), ...QUESTIONS.map((id) => cell(id, `starter of ${id}`)), cell("stamp", '# cardlab stamp 0 {"worksheet":"sheet"}')];
const BASE = { cells, metadata: { cardlab: { worksheet: "sheet" } }, nbformat: 4, nbformat_minor: 5 };
const BOOK = { [PAGE]: { title: "Sheet", notebook: BASE, earlier: {} } };
const PEOPLE = ["Ada", "Bo", "Cy"];

function storage(items = {}) {
  const methods = { getItem: (key) => items[key] ?? null, setItem: (key, text) => (items[key] = text), removeItem: (key) => delete items[key] };
  return Object.setPrototypeOf(items, methods);
}

function chance(seed) {
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (items) => items[Math.floor(next() * items.length)];
  return { next, pick, shuffled: (items) => items.map((each) => [next(), each]).sort((a, b) => a[0] - b[0]).map(([, each]) => each) };
}

let moment = 0;

/** A new tab, and whoever is chosen in it. */
function sitDownAt(computer) {
  Object.assign(globalThis, { localStorage: computer.storage, sessionStorage: storage() });
  Date.now = () => computer.clock + ++moment;
  const store = new Store(assert.fail);
  return new Student(store, new Sitting(new Store(assert.fail, "sessionStorage"), chosenIn(store)));
}

/** The student whom a person would pick from the list. Their name may have changed, but it starts the same. */
function entryOf(person, student) {
  const entry = [student, ...student.others()].find(({ name }) => name.startsWith(person)) ?? student.newcomer();
  entry.name ||= person;
  return entry;
}

const shown = (student) => Object.fromEntries(allPieces(BASE, student.work(PAGE)).filter((each) => !each.deleted && each.source).map(({ id, source }) => [id, source]));
const kept = (student) => allPieces(BASE, student.work(PAGE)).flatMap(({ id, source }) => [source, ...student.work(PAGE).edits(id).map(({ text }) => text)]);
const arrivalsOf = (files, student) => new Arrivals({ found: files.map((file) => ({ name: "x", file })), name: files[0].name }, BOOK, student);

function saved(student, isThroughColab) {
  const file = JSON.parse(JSON.stringify(asFile(BASE, student.work(PAGE))));
  if (isThroughColab) file.metadata.cardlab = {};
  readOrigin(file);
  return { ...file, name: student.name };
}

/** Gives the texts that were typed. */
function work(person, student, { pick, next }) {
  const [page, typed] = [student.work(PAGE), []];
  for (let count = 1 + Math.floor(next() * 3); count--; ) {
    const all = allPieces(BASE, page);
    const act = pick(["type", "type", "type", "reset", "add", "delete"]);
    let piece = pick(all.filter(({ id, deleted, own }) => !deleted && (own || QUESTIONS.includes(id))));
    if (act === "add") all.splice(all.indexOf(piece) + 1, 0, (piece = { id: `mine-${++moment}`, kind: "code", source: "", original: "", own: true }));
    piece.deleted = act === "delete" && piece.own;
    page.added = placesOf(all);
    const text = act === "reset" ? piece.original : piece.deleted ? null : `${person} ${++moment}`;
    page.edit(piece, piece.source, text);
    page.finishEdit(piece.id);
    if (text?.startsWith(person)) typed.push(text);
  }
  return typed;
}

const chooser = (clashes, { pick }) => new Map(clashes.map(({ key, texts }) => [key, pick(texts)]));

/** One person's sitting. They may forget to say who they are until the end. */
function sitting(world, random) {
  const [person, computer] = [random.pick(PEOPLE), random.pick(world.computers)];
  const found = sitDownAt(computer);
  const student = entryOf(person, found);
  if (student.id !== found.id && random.next() < 0.4) {
    const before = shown(found);
    computer.typed[person].push(...work(person, found, random));
    const moving = new Move(found, student, BOOK, changesOf(found, BOOK).filter(({ isLikely }) => isLikely));
    const his = changesOf(found, BOOK).filter(({ isLikely }) => isLikely).map(({ last }) => last.text);
    moving.apply(chooser(moving.clashes, random));
    assert.deepEqual(shown(found), before, "the other student has theirs back");
    assert(his.every((text) => !text?.startsWith(person) || kept(student).includes(text)), "the sitting has moved");
  }
  student.choose();
  if (random.next() < 0.2) student.name = `${person} ${random.pick(["Lee", "Ash"])}`;
  if (world.files.length && random.next() < 0.7) {
    const { file, owner } = random.pick(world.files);
    const arrivals = arrivalsOf([file], student);
    assert(owner === person || !arrivals.isTheirs, "a friend's file is only looked at");
    if (owner === person) {
      arrivals.takeIn(chooser(arrivals.clashes, random), "");
      computer.typed[person].push(...file.cells.map(({ source }) => source).filter((text) => text.startsWith(person)));
      const [once, again] = [shown(student), arrivalsOf([file], student)];
      assert.deepEqual(again.clashes, [], "nothing is asked twice");
      again.takeIn(new Map(), "");
      assert.deepEqual(shown(student), once, "a second opening changes nothing");
    }
  }
  computer.typed[person].push(...work(person, student, random));
  if (random.next() < 0.7) world.files.push({ owner: person, file: saved(student, random.next() < 0.3) });
}

function assertNothingIsLostOrMoved({ computers }) {
  for (const computer of computers) {
    for (const person of PEOPLE) {
      const texts = kept(entryOf(person, sitDownAt(computer)));
      assert.deepEqual(computer.typed[person].filter((text) => !texts.includes(text)), [], "nothing is lost");
      const others = PEOPLE.filter((each) => each !== person);
      assert.deepEqual(texts.filter((text) => others.some((each) => text?.startsWith(each))), [], "nothing changes owner");
    }
  }
}

/** Gives how many merges needed no question. */
function assertOrderDoesNotMatter({ files }, random) {
  const last = (clashes) => new Map(clashes.map(({ key, texts }) => [key, texts.toSorted().at(-1)]));
  /** The work in an empty browser after some openings, and the questions that were asked. */
  function after(openings) {
    const [student, asked] = [sitDownAt({ storage: storage(), clock: 0 }), []];
    for (const opening of openings) {
      const arrivals = arrivalsOf(opening, student);
      asked.push(...arrivals.clashes.map(({ id, texts }) => `${id} ${texts.toSorted()}`));
      arrivals.takeIn(last(arrivals.clashes), "");
    }
    return { work: shown(student), asked: asked.sort() };
  }
  let unasked = 0;
  for (const person of PEOPLE) {
    const own = files.filter(({ owner }) => owner === person).map(({ file }) => file);
    if (own.length < 2) continue;
    assert.deepEqual(after([random.shuffled(own)]), after([random.shuffled([...own, ...own])]), "together, in any order");
    const some = random.shuffled(own).slice(0, 3);
    const [one, other] = [some, [...some.toReversed(), ...some]].map((each) => after(each.map((file) => [file])));
    const isAsked = (id) => [...one.asked, ...other.asked].some((each) => each.startsWith(`${id} `));
    const rest = ({ work }) => Object.entries(work).filter(([id]) => !isAsked(id)).sort();
    assert.deepEqual(rest(one), rest(other), "one at a time, in any order");
    unasked += rest(one).length;
  }
  return unasked;
}

let compared = 0;
for (let seed = 1; seed <= Number(process.argv[2]); seed++) {
  const random = chance(seed * 7919);
  const clocks = [1.8e12, 1.8e12 - 9e10, 1.8e12 + 4e9];
  const world = { computers: clocks.map((clock) => ({ clock, storage: storage(), typed: { Ada: [], Bo: [], Cy: [] } })), files: [] };
  try {
    for (let count = 0; count < 30; count++) sitting(world, random);
    assertNothingIsLostOrMoved(world);
    compared += assertOrderDoesNotMatter(world, random);
  } catch (error) {
    console.error(`With the seed ${seed}:`);
    throw error;
  }
}
assert(compared > 0);
