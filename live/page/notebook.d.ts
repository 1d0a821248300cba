// Notebooks, and what is saved about them.

export type Kind = "code" | "markdown" | "raw";

/** A cell as a file has it, but with its source in one string. */
export interface FileCell {
  id: string;
  cell_type: Kind;
  source: string;
  metadata: Record<string, any>;
  outputs?: any[];
  execution_count?: number | null;
  attachments?: Record<string, Record<string, string>>;
}

export interface NotebookFile {
  cells: FileCell[];
  metadata: Record<string, any>;
  nbformat: number;
  nbformat_minor: number;
}

/** A cell as it now stands. */
export interface Piece {
  id: string;
  kind: Kind;
  source: string;
  /** Its text in the book, or in the file that was opened. */
  original: string;
  /** Whether the student may move and delete it. */
  own: boolean;
  deleted?: boolean;
  stored?: FileCell;
}

export type Place = Pick<Piece, "id" | "original" | "own">;
/** Null for a cell that is deleted. */
export type Text = string | null;
/** For each writer, how many of its edits have gone into a text. */
export type Clock = Record<string, number>;

export interface Lineage {
  /** Every edit that has been taken into account. */
  clock: Clock;
  /** The clock when the text was typed, if it has outlived a reset or a deletion on another computer since. */
  made?: Clock;
}

export interface Version extends Lineage {
  text: Text;
}

/** What a file, or a cell's history, says of the text that the cell last had. */
export interface Known extends Lineage {
  digest: string;
}

/** It replaced the text of the one before it. */
export interface Edit {
  text: Text;
  /** Only to be shown, and to tell one spell of typing from the next. */
  at: number;
  /** Empty if it came from a file or from an earlier release. */
  sitting: string;
  by?: string;
  /** Whether it began by wiping out somebody's work. */
  isOver?: boolean;
}

export interface History extends Known {
  edits: Edit[];
}

/** What a download says of whose it is, and of where its texts came from. */
export interface Origin {
  ids: string[];
  page: string;
  cells: Record<string, Known>;
  order: Clock;
}

/** One page's work, from a file or from another student, on its way into somebody's own. */
export interface Coming {
  /** In their order on the page. */
  cells: (Piece & Version & { edits: Edit[] })[];
  order: Clock;
}

export interface Added {
  id: string;
  kind: Kind;
  /** The id of the nearest cell above that is not the student's own. */
  after: string | null;
  deleted?: boolean;
}

export interface Shelved {
  title: string;
  notebook: NotebookFile;
}

export interface About {
  edited?: number;
  visited?: number;
  filed?: { fingerprint: string; at: number };
  marks?: { fingerprint: string; edition: string; statuses: Record<string, string> };
  /** It came from a file, and Run has not been pressed since. */
  unrun?: boolean;
  /** For each prediction, by the id of its cell, the guess; empty if it was skipped. */
  guesses?: Record<string, string>;
  /** On the drills page, those that they last ticked. */
  skills?: string[];
  /** What to say when the page next opens. */
  news?: string;
  /** The address that it was opened from. */
  link?: string;
  /** Of the copy, if it is one that a room dealt. */
  edition?: number;
}

/** Every notebook of the book, in order. `earlier` gives a cell's id for the hash of a text that it has had. */
export type Book = Record<string, { title: string; notebook: NotebookFile; earlier: Record<string, string> }>;
