// Everything that passes between a supervisor, whoever asks it, and its workers.

export interface Runtime {
  wasm: Uint8Array<ArrayBuffer>;
  stdlib: Uint8Array<ArrayBuffer>;
  packages: Uint8Array;
  /** The memory of a Python that has started, and has seen nobody's work. */
  snapshot?: Uint8Array;
}

/** What to run, or a snapshot to make. Only the desk has the first two, and only its office's Python lasts. */
export interface Task {
  module: "office" | "setting" | "marking" | "snapshot";
  text: string;
  files?: Blob[];
}

/** What came of a task. If a student's code has run, every part of it may be theirs. */
export interface Outcome {
  said: string | Uint8Array;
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
  | { type: "done"; said: string | Uint8Array }
  | { type: "end"; how: string; reason: string };
