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
  /** What to say when the page next opens. */
  news?: string;
  /** The address that it was opened from. */
  link?: string;
}

/** Every notebook of the book, in order. `earlier` gives a cell's id for the hash of a text that it has had. */
export type Book = Record<string, { title: string; notebook: NotebookFile; earlier: Record<string, string> }>;
