// Everything that passes between the desk and its sandboxes. deskkernel/ reads and writes the same.

import type { Runtime as Bytes, Task } from "../../cardlab_classroom/sandbox/scripts/messages";

export type { Outcome, Task } from "../../cardlab_classroom/sandbox/scripts/messages";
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
}

export interface Row {
  number: number;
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
  summary: string;
  exercises: string[];
  hasDecisions: boolean;
  rows: Row[];
  lists: Record<string, string[]>;
  clashes: string[];
  people: string[];
}

export interface Decision {
  number: number;
  /** Empty for the hand-in as a whole. */
  exercise: string;
  mark: string;
  comment: string;
  owner: string;
}

export interface Item extends Decision {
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

type Saved = { files: { saved: Placed[] } };
export type Mode = "mark" | "add" | "add-instead";

/** For each request to the office, what it takes and what it gives. */
export interface Requests {
  begin: [{ mode: Mode; form: Form; files: Record<"handins" | "classList" | "gradebook", Placed[]> }, Begun];
  reopen: [Saved, Begun];
  orders: [{ job: number }, string];
  record_attempt: [{ job: number; said: string; step: string; how: string }, boolean];
  finish: [{}, { replaced: number }];
  recall: [Saved, string[]];
  close: [{}, null];
  overview: [{}, Overview];
  student: [{ number: number }, { name: string; paths: string[]; candidates: string[]; items: Item[]; files: [string, string][] }];
  answers: [{ exercise: string }, { prompt: string; model: string; groups: { title: string; items: Item[] }[] }];
  nameless: [{ exercise: string }, { title: string; count: number; specimens: { text: string; verdict: string; count: number }[] }[]];
  decide: [Decision, string];
  overwrite: [{ wanted: boolean }, null];
  class_file: [{}, Uint8Array<ArrayBuffer>];
  report_zip: [{ address: string }, Uint8Array<ArrayBuffer>];
  term_open: [Saved, null];
  term_add: [{ title: string }, null];
  term_remove: [{ title: string }, null];
  term_table: [{}, { weeks: string[]; header: string[]; lines: (string | number)[][] }];
  term_file: [{}, Uint8Array<ArrayBuffer>];
  term_csv: [{}, Uint8Array<ArrayBuffer>];
}

/** The same for `deskkernel/setting.py`. */
export interface SettingRequests {
  offer: [{}, { examples: Record<string, string>; worksheets: { title: string; exercises: [string, string][] }[] }];
  text: [{ filename: string }, { text: string }];
  read: [{ filename: string }, { name: string; text: string; warnings: string[] }];
  make: [{ name: string; text: string; picks: string[] }, Made];
}

export interface Made {
  title: string;
  summary: string;
  warnings: string[];
  /** Each one's file name and text. */
  handouts: Record<"worksheet" | "exam" | "solutions", [string, string]>;
}
