// Everything that passes between the page and the worker. pagekernel/ reads and writes the same.

export interface CellText {
  id: string;
  source: string;
  original: string;
  tags: string[];
}

/** The whole notebook, prose and all, as the grader reads it. */
export type Notebook = { id: string; kind: string; source: string }[];

export interface Marks {
  title: string;
  /** The progress box. */
  html: string;
  reports: Record<string, { status: string; html: string }>;
}

/** `page` and `section` are where it is taught, and `chapter` is that page's title. */
export type Skill = Record<"name" | "title" | "page" | "section" | "chapter", string>;

export interface Drill {
  id: [generator: string, kind: string, form: number];
  skill: string;
  kind: "prints" | "gap" | "order" | "mend" | "write";
  prompt: string;
  example: string;
  code: string;
}

/** One of Jupyter's outputs. */
export type CellOutput =
  | { output_type: "stream"; name: string; text: string }
  | { output_type: "error"; traceback: string[] }
  /** These two are the page's own: plain words for the error above, and a report that the next output replaces. */
  | { output_type: "explanation"; text: string; line: number | null }
  | { output_type: "meanwhile"; html: string }
  | { output_type: "display_data"; data: Record<string, any> };

/** One of cardlab.practice's widgets, to be shown with a run. */
export type Tool = { name: "step_through_code" } | { name: "step_through" | "put_in_order"; exercise: string };

/** The cell in question, and how the notebook differs from what this Python was last told. */
export interface Changes {
  cellId: string;
  changed: (Notebook[number] & { code: CellText | null })[];
  order: string[] | null;
}

export type Request =
  | ({ type: "plan" } & Changes)
  | ({ type: "run"; patient: boolean; tool: Tool | null } & Changes)
  /** `endings` has the last step of each earlier Python, and what ended it. */
  | { type: "mark"; worksheet: string; edition: number; cells: Notebook; endings: [string, string][] }
  | { type: "drill"; skill: string; last: Drill["id"] | null; isAgain: boolean; seed: number }
  | { type: "reply"; id: Drill["id"]; reply: string }
  | { type: "drill_test"; skills: string[]; seed: number }
  | ({ type: "comm"; cellId: string } & ToWidget);

export interface ToWidget {
  comm: string;
  data: unknown;
  buffers: (ArrayBuffer | ArrayBufferView)[];
}

/** How some code ended: by itself, or stopped for time, for a flood of output, or as asked. */
export type Ending = "ok" | "error" | "time" | "flood" | "asked";
/** Why Python gave no answer. */
export type Silence = "failed" | "cancelled" | "stuck" | "crashed";

export interface Results {
  /** The ids of the cells to run first. */
  plan: string[];
  run: Ending;
  comm: Ending;
  mark: Marks | "runaway-memory" | "no-checks" | "given-up";
  drill: Drill;
  reply: { status: string; html: string; line: number | null };
  drill_test: { text: string };
}

/** The large files. Joined in order, the libraries, cardlab and the exercises are a zip, as they are with the desk after them. */
export type Role = "wasm" | "glue" | "stdlib" | "libraries" | "cardlab" | "exercises" | "desk" | "book" | "widgets" | "styles";

export interface Edition {
  name: string;
  /** The address of the script that declared this, which the files are beside. */
  script: string;
  /** A size is that of the file as it is sent. */
  files: Record<Role, { name: string; size: number }>;
}

/** What the page sends to each new worker, whose wasm comes from its frame. Any request waits for them all. */
export type Part = "glue" | "stdlib" | "packages";

/** For Python while it runs. Each names the request or the question that it is meant for. */
export type Interruption =
  | { type: "press"; button: "stop" | "keep-going"; number: number }
  | { type: "answer"; text: string; question: number };

export type ToWorker =
  | (Request & { number: number })
  | Interruption
  | { type: "mailbox"; address: string }
  | { type: "part"; part: Part; content: Uint8Array<ArrayBuffer> };

/** Without JSPI, an interruption waits in the page's mailbox. */
export interface Letter {
  serial: number;
  message: Interruption;
}

/** Asks for the letters `after` a serial number. One that `waits` gets no reply until there are some. */
export interface Collection {
  after: number;
  waits: boolean;
}

export interface FromWidget {
  type: "comm_open" | "comm_msg" | "comm_close";
  comm: string;
  data: any;
  metadata: any;
  buffers?: Uint8Array[];
}

export type ToPage =
  | { type: "progress"; share: number }
  | { type: "ready"; canWait: boolean }
  | { type: "failed"; reason: string }
  | { type: "crashed"; reason: string }
  | { type: "begin"; number: number }
  | { type: "done"; result: Results[keyof Results] }
  | { type: "output"; output: CellOutput }
  | { type: "clear" }
  | { type: "ask"; prompt: string; question: number }
  /** Some code was stopped for time. pagekernel/guard.py alone knows the limit. */
  | { type: "overran"; seconds: number }
  | { type: "alive" }
  | { type: "step"; name: string }
  | FromWidget;
