// Everything that passes between the desk and its sandboxes. deskkernel/ reads and writes the same.

import type { Runtime as Bytes, Task } from "../../cardlab_classroom/sandbox/scripts/messages";

export type { Content, Outcome, Task } from "../../cardlab_classroom/sandbox/scripts/messages";
/** With the text of the worker's script. */
export type Runtime = Bytes & { script: string };
export type ToFrame = { runtime: Runtime } | { task: Task };

export interface Placed {
  path: string;
  file: Blob & { lastModified?: number };
}

export interface Form {
  /** The name and text of each exercise file. */
  sheets: [string, string][];
  source: string;
  isFolder: boolean;
  only: string;
  column: string;
  scale: boolean;
  anyway: boolean;
  /** The assignment's and the class's, where the teacher has said. */
  title: string;
  classTitle: string;
  /** Those of the class list that hold names, if it had to be asked. */
  columns: string[];
}

export interface Row {
  label: string;
  name: string;
  score: number | null;
  outOf: number;
  isLeftOut: boolean;
  hasDoubts: boolean;
  unmarked: string[];
  note: string;
  cells: { status: string; points: number | null }[];
}

export interface Overview {
  id: string;
  title: string;
  classTitle: string;
  summary: string;
  exercises: string[];
  rows: Row[];
  lists: Record<string, string[]>;
  clashes: string[];
  overwrites: boolean;
  hasGradebook: boolean;
  people: string[];
}

export interface RubricItem {
  id: string;
  text: string;
  points: string;
}

export interface Decision {
  /** Empty for the hand-in as a whole. */
  exercise: string;
  mark: string;
  comment: string;
  owner: string;
  /** The ids of the rubric's items that it has. */
  items: string[];
}

export interface Item extends Decision {
  /** Which hand-in. */
  label: string;
  /** The values that this student was given, if the exercise varies. */
  form: string;
  isApart: boolean;
  name: string;
  worth: number;
  found: number | null;
  status: string;
  message: string;
  lines: [string, string][];
  answer: string;
  isStale: boolean;
}

export interface Begun {
  jobs: number;
  said: string[];
}

export interface Week {
  id: string;
  title: string;
  students: number;
  changed: number;
  isRemoved: boolean;
  /** A term's file has only the scores. */
  hasWork: boolean;
}

export interface Class {
  id: string;
  title: string;
  weeks: Week[];
  header: string[];
  lines: (string | number)[][];
}

type Saved = { files: { saved: Placed[] } };
export type Mode = "mark" | "add";
export type Kind = "term" | "class";

/** One tab's copy of one file of the record. */
export interface Kept {
  key: string;
  kind?: Kind;
  classId: string;
  saved: number;
}

/** Where the record is kept. */
export interface Place {
  name: string;
  /** The oldest first. */
  list(): Promise<Kept[]>;
  read(kept: Kept): Promise<BlobPart>;
  /** Empty content removes it. Each copy that is `merged` into it goes, if it was still saved at that time. */
  write(kept: Required<Kept>, content: ArrayBuffer, merged: Record<string, number>): Promise<unknown>;
}

/** Two zips of Python, in which every file has the same place. The second has no exercise files in it. */
export type Packages = { whole: Blob; withoutAnswers: Blob };

/** For each request to the office, what it takes and what it gives. */
export interface Requests {
  begin: [{ mode: Mode; form: Form; files: Record<"handins" | "classList" | "gradebook", Placed[]> }, Begun | { columns: string[][] }];
  begin_from_room: [{ about: object; form: Pick<Form, "column" | "scale">; files: Record<"handins" | "gradebook", Placed[]> }, Begun];
  feedback_for_a_room: [{}, { id: string; pages: Record<string, string>; waiting: string[] }];
  open_file: [Saved, Begun];
  reopen: [{ id: string }, Begun];
  orders: [{ job: number }, string];
  record_attempt: [{ job: number; said: string; step: string; how: string }, boolean];
  finish: [{}, { changes: string[]; isSlip: boolean; isNewClass: boolean }];
  undo: [{}, null];
  take_kept: [{ files: { kept: Placed[] } }, string[]];
  unkept: [{}, [Kind, string][]];
  kept_file: [{ kind: Kind; id: string }, Uint8Array<ArrayBuffer>];
  overview: [{}, Overview | null];
  student: [{ label: string }, { name: string; paths: string[]; candidates: string[]; items: Item[]; rubrics: Record<string, RubricItem[]>; files: [string, string][] }];
  answers: [{ exercise: string }, { prompt: string; model: string; rubric: RubricItem[]; groups: { title: string; alike: Item[][] }[] }];
  nameless: [{ exercise: string }, { title: string; count: number; specimens: { text: string; verdict: string; count: number }[] }[]];
  decide: [Decision & { labels: string[] }, string];
  set_apart: [{ label: string; exercise: string; apart: boolean }, null];
  put_in_rubric: [RubricItem & { exercise: string; removed: boolean }, string];
  people: [Saved & { columns: string[] }, { students: string[]; said: string[] } | { columns: string[][] }];
  table: [{ text: string }, object];
  edit: [{ text: string; changes: [(string | number)[], unknown][]; picks: string[] }, string];
  overwrite: [{ wanted: boolean }, null];
  report_zip: [{ address: string }, Uint8Array<ArrayBuffer>];
  classes: [{}, Class[]];
  open_term: [Saved, string[]];
  move: [{ id: string; removed: boolean }, null];
  rename: [{ id: string; title: string }, null];
  term_csv: [{ id: string }, Uint8Array<ArrayBuffer>];
}

/** The same for `deskkernel/setting.py`. */
export interface SettingRequests {
  offer: [{}, { examples: Record<string, string>; worksheets: { title: string; exercises: [string, string][] }[] }];
  text: [{ filename: string }, { text: string }];
  read: [{ filename: string }, { name: string; text: string; warnings: string[] }];
  gaps: [Draft, { gaps: Gap[]; searched: string[] }];
  make: [Draft, Made];
  for_room: [Draft & { isExam: boolean; students: number; earlier: Record<string, string>[] }, { name: string; title: string; source: string; copies: string[] }];
  hand_out: [Draft & { kind: Handout; students: string[] }, { title: string; name: string; content: string; said: string }];
}

export type Draft = { name: string; text: string; picks: string[] };
export type Handout = "worksheet" | "exam" | "solutions";

export interface Made {
  summary: string;
  warnings: string[];
  /** By exercise, each case in words. */
  expected: Record<string, string[]>;
}

/** A wrong answer that would pass, and a run that would catch it. */
export interface Gap {
  exercise: string;
  how: string;
  run: Record<string, unknown>;
  words: string;
}
