/** What a game's module reads and writes. `web/engine` has the other side. */

/** A file or a folder as the command's JSON spells it. */
export type Content = { text: string } | { base64: string };
export type Spelt = { name: string } & (Content | { files: Record<string, Content> });

export interface FieldSpec {
  name: string;
  help: string;
  type: "switch" | "integer" | "number" | "text" | "choice" | "file" | "dir" | "input";
  /** A choice's values. */
  names?: string[];
  is_list: boolean;
  /** Whether commas separate a list's values. */
  is_split: boolean;
  is_argument: boolean;
  is_required: boolean;
  value_name: string;
  heading: string | null;
  default: string[];
  example: (string | Spelt)[];
}

export interface QuestionSpec {
  name: string;
  about: string;
  help: string;
  is_metered: boolean;
  outputs: { name: string; help: string }[];
  fields: FieldSpec[];
}

export interface GameSpec {
  name: string;
  about: string;
  questions: QuestionSpec[];
}

/** A file that came with a request. They are numbered from 1. */
export interface Handle {
  file: number;
  size: number;
}

export interface Asked {
  question: string;
  words: Record<string, string | string[] | boolean>;
  attached: ({ field: string; name: string } & (
    | { file: Handle }
    | { folder: [string, Handle][] }
  ))[];
  max_work: string | undefined;
}

export type Request =
  | { op: "describe" }
  | { op: "ask"; asked: Asked }
  | { op: "write"; asked: Asked; output: string }
  | { op: "names"; asked: Asked; field: string }
  | { op: "own"; request: object };

export interface Answer {
  /** The report, with ANSI colours. */
  text: string;
  json: string;
  html: string | null;
}

export type Message =
  | { started: { label: string; steps: number } }
  | { advanced: number }
  | { reply: unknown }
  | { error: string; is_over_budget: boolean }
  | { panic: string };

/** What the page posts to its worker: first the module, then one request at a time. */
export type Posted = { module: WebAssembly.Module } | { request: Request; files: Blob[] };
