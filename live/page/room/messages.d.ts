// Everything that passes between a page and the room. cardlab_classroom/room/ reads and writes the same.

export interface Assignment {
  id: string;
  page: string;
  title: string;
  /** Of the copies that the room deals. 0 for a page of the book. */
  edition: number;
  set_at: number | null;
  is_closed: number;
}

export interface Handin {
  at: number;
  how: "" | "late" | "collected";
  /** Whether the room has later work that is not in it. */
  is_behind: number;
}

export interface Task extends Assignment {
  returned_at: number | null;
  handin: Handin | null;
}

export interface News {
  id: string;
  name: string;
  code: string;
  class_title: string;
  is_ending: boolean;
  /** Each page's revision. */
  work: Record<string, number>;
  assignments: Task[];
  notes: { id: number; text: string }[];
  question: { id: number; text: string; code: string; reply: string | null } | null;
  wants_help: boolean;
}

export interface Failure {
  code: string;
  mistake: string;
  message: string;
  line: number;
}

export interface Report {
  code: string;
  is_started: boolean;
  is_passed: boolean | null;
  failure: Failure | null;
}

/** What a browser keeps of the one student who has joined at it. */
export interface Seat {
  key: string;
  /** When they joined, and whether they said that nobody else uses this computer. */
  since: number;
  isOwn: boolean;
  /** Their id on this computer, and what their files know them by, once that is settled. */
  student?: string;
  mark?: string;
  isLeaving?: boolean;
}

export type State = "not started" | "trying" | "stuck" | "passed";

export interface Pupil {
  id: string;
  name: string;
  has_joined: boolean;
  is_here: boolean;
  /** The title of the page that they have open. */
  on: string;
}

export interface Group {
  exercise: string;
  mistake: string;
  title: string;
  students: string[];
  message: string;
}

export interface Question {
  text: string;
  code: string;
  is_open: number;
  spread: [reply: string, count: number][];
}

export interface Board {
  class: { id: string; title: string; admits_anyone: number; shows_names: number; removals: number };
  classes: { id: string; title: string }[];
  students: Pupil[];
  assignments: (Assignment & { worksheet: string; exercises: string[] })[];
  shown: {
    id: string;
    states: Record<string, Record<string, State>>;
    groups: Group[];
    handins: Record<string, Handin & { is_new: boolean }>;
    may_be_late: string[];
    returned: string[];
  } | null;
  knocks: { id: string; name: string; number: number; fitting: string[]; others: [id: string, about: string][] }[];
  help: { student: string; page: string; title: string; text: string; minutes: number }[];
  question: Question | null;
  trouble: string;
}

export interface Listed {
  id: string;
  name: string;
  code: string | null;
  /** JSON, or null unless they are on a class list. */
  list_ids: string | null;
  listed_id: string;
  has_work: number;
}

type Class = { class_id: string };
type Forms = Record<string, string>[];

/** For each action, what it takes and what it gives. */
export interface Actions {
  door: [{}, { title: string; names: string[] }];
  join: [{ name: string; code: string; is_own: boolean }, { key: string }];
  knock: [{ name: string; is_own: boolean }, { key: string; number: number }];

  news: [{ page: string }, News];
  stay: [{}, null];
  leave: [{ revisions: Record<string, number> }, boolean];
  get_work: [{ page: string }, { revision: number; notebook: string }];
  save_work: [{ page: string; after: number; notebook: string }, number];
  get_copy: [{ page: string }, { edition: number; notebook: string }];
  hand_in: [{ page: string; notebook: string }, number];
  get_feedback: [{ id: string }, string];
  report: [{ page: string; exercises: Record<string, Report> }, null];
  ask_for_help: [{ page: string; text: string }, null];
  need_no_help: [{}, null];
  read_note: [{ id: number }, null];
  reply: [{ question: number; text: string }, null];

  board: [{ chosen: string }, Board];
  get_links: [{}, { link: string; picture: string }[]];
  get_worksheets: [{}, [page: string, title: string][]];
  look: [{ student: string; page: string }, { exercises: Record<string, { code: string; tried: string; line: number; message: string; tries: number; state: State }>; cells: string[] }];
  project_mistake: [{ id: string; exercise: string; students: string[] }, { code: string; message: string; line: number; count: number }[]];
  project_replies: [Class, Question | null];
  let_in: [{ knock: string; student: string }, null];
  turn_away: [{ knocks: string[] }, null];
  helped: [{ student: string }, null];
  send_note: [{ students: string[]; text: string }, null];
  ask_question: [Class & { text: string; code: string }, null];
  close_question: [Class, null];
  put_question_away: [Class, null];
  end_lesson: [Class, null];
  set_page: [Class & { page: string }, string];
  set_copies: [Class & { id: string; title: string; source: string; copies: string[] }, string];
  get_source: [{ id: string }, { name: string; text: string; forms: Forms }];
  show: [{ id: string; is_set: boolean }, null];
  close: [{ id: string; is_closed: boolean }, null];
  allow_late: [{ id: string; student: string; is_allowed: boolean }, null];
  collect: [{ id: string; rest: boolean; newer: boolean }, string[]];
  get_handins: [{ id: string }, { about: object; files: [path: string, notebook: string][]; last: number }];
  note_marked: [{ id: string; last: number }, null];
  return_feedback: [{ id: string; pages: Record<string, string> }, null];
  get_exercise_files: [{}, Record<string, string>];
  list_marks: [Class, { key: string; kind: "term" | "class"; classId: string; saved: number }[]];
  get_marks: [Class & { key: string }, string];
  keep_marks: [Class & { removals: number; key: string; kind: string; id: string; saved: number; content: string; merged: Record<string, number> }, null];
  add_class: [{ title: string }, null];
  open_class: [Class, null];
  change_class: [Class & { title: string; admits_anyone: boolean; shows_names: boolean }, null];
  delete_class: [Class, null];
  get_students: [Class, Listed[]];
  read_class_list: [{ name: string; content: string; columns: string[] }, { people: object[]; said: string[] } | { columns: string[][] }];
  add_class_list: [Class & { people: object[] }, null];
  change_student: [Class & { student: string; name: string }, null];
  change_code: [{ student: string }, null];
  delete_students: [{ students: string[] }, null];
  export: [{}, Blob];
}

export type Ask = <Name extends keyof Actions>(name: Name, fields: Actions[Name][0]) => Promise<Actions[Name][1]>;
