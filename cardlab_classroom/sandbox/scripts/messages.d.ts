// Everything that passes between a supervisor, whoever asks it, and its workers.

/** A browser passes a blob on without copying it. */
export type Content = Uint8Array<ArrayBuffer> | Blob;

export interface Runtime {
  wasm: Content;
  stdlib: Content;
  packages: Content;
  /** The memory of a Python that has started, and has seen nobody's work. One that is given none makes it. */
  snapshot?: Content;
  /** The packages with the book's answers, which replace the others once the snapshot is made. */
  withAnswers?: Content;
}

/** What to run. An empty text only starts Python, and gives the snapshot if it made one. Only the desk has the first two modules, and only its office's Python lasts. */
export interface Task {
  module: "office" | "setting" | "marking" | "snapshot";
  text: string;
  files?: Blob[];
}

/** What came of a task. If a student's code has run, every part of it may be theirs. */
export interface Outcome {
  said: string | Content;
  step: string;
  /** What ended the Python before it had finished, as `cardlab_tutor/batch.py` takes it. */
  how: string;
  /** Whether the code may have left a trace outside Python's memory. */
  isSpoilt: boolean;
  /** Why Python did not start. */
  failure?: string;
}

/** What differs between a browser and Deno. */
export interface Platform {
  /** Starts worker.js, where it can reach nothing. */
  newPython(): Worker;
  newWorker(address: string): Worker;
  /** Called at each step, and twice a second. It may give a reason to end the Python. */
  look?(step: string): string | undefined;
}

export type ToWorker = { runtime?: Omit<Runtime, "wasm"> & { wasm: WebAssembly.Module | Runtime["wasm"] }; task: Task };
export type FromWorker =
  | { type: "ready" | "alive" | "spoilt" | "unreadable" }
  | { type: "step"; name: string }
  | { type: "done"; said: string | Content }
  | { type: "end"; how: string; reason: string };
