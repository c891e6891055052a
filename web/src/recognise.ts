/** Which game a file or folder is for. It only chooses: the game's own reader judges the file. */

import { type Attachment, expand, sizeOf } from "./attachment.ts";

/** A kind of file or folder. */
export interface Kind {
  game: string;
  /** The field that takes it in each question. It opens the first, and is refused if there is none. */
  fields: Record<string, string>;
  /** A file's first bytes, after gzip, as Latin-1. */
  start?: RegExp;
  /** A file's name, which counts only if no kind knows its start. */
  name?: RegExp;
  /** The path of any file in a folder. */
  holds?: RegExp;
}

const SCHEMATIC_TEXT = /bXNjaA/;
const TRACE_NAME = /\.jsonl(\.gz)?$/i;
/** A trace's header may hold a whole world before it names its sim. */
const PEEKED_BYTES = 4 << 20;

function all(field: string, ...questions: string[]): Record<string, string> {
  return Object.fromEntries(questions.map((question) => [question, field]));
}

const SCHEMATIC = { throughput: "schematic", logic: "file" };
const SCHEMATICS: Kind = {
  game: "mindustry",
  fields: { compare: "schematics" },
  holds: /\.msch$/i,
};
const WESNOTH = ["units", "matrix", "fight", "save"];
const ENDLESS_SKY = ["check", "offers", "mission"];

/** The first that fits is taken. */
export const KINDS: Kind[] = [
  { game: "mindustry", fields: SCHEMATIC, start: /^msch/, name: /\.msch$/i },
  {
    game: "openttd",
    fields: { ...all("file", "save", "settings"), ...all("config", "income", "plan", "route") },
    start: /^OTT[DNXZ]/,
  },
  {
    game: "freeciv",
    fields: { save: "file", grow: "ruleset" },
    // Only Freeciv saves with zstd or xz.
    start: /^\x28\xb5\x2f\xfd|^\xfd7zXZ|\n\[savefile\]/,
    name: /\.sav\.\w+$/i,
  },
  {
    game: "wesnoth",
    fields: { save: "file" },
    start: /^[ \t]*\[(snapshot|replay_start|carryover_sides_start)\]|^campaign_type=/m,
    name: /\.(gz|bz2)$/i,
  },
  {
    game: "endless-sky",
    fields: all("pilot", "offers", "mission", "check"),
    start: /^(\xef\xbb\xbf)?pilot /m,
  },
  { game: "openttd", fields: { route: "file" }, start: /\[\[legs\]\]/ },
  {
    game: "openttd",
    fields: { settings: "file", ...all("config", "income", "plan", "route") },
    start: /\[(misc|difficulty|economy|game_creation)\]/,
    name: /^openttd\.cfg$|\.(sav|scn)$/i,
  },
  { game: "darklands", fields: { duel: "file" }, start: /\[\[fighters\]\]/ },
  { game: "darklands", fields: { battlefield: "file" }, start: /^selector *=/m },
  { game: "nethack", fields: all("species", "species", "speed"), start: /"monsters"\s*:/ },
  { game: "widelands", fields: {}, name: /\.lua$/i },
  { game: "mindustry", fields: SCHEMATIC, start: SCHEMATIC_TEXT },
  {
    game: "mindustry",
    fields: { logic: "file" },
    start: /^[ \t]*(op \w+ \S+ \S|jump \S+ (always|\w*(qual|Than))|sensor \S+ \S+ @|printflush )/m,
    name: /\.mlog$/i,
  },

  { game: "freeciv", fields: all("ruleset", "ruleset", "grow", "save"), holds: /^game\.ruleset$/i },
  {
    game: "freeciv",
    fields: all("game_data", "ruleset", "grow", "save"),
    holds: /^[^/]+\/game\.ruleset$/i,
  },
  { game: "wesnoth", fields: all("game_data", ...WESNOTH), holds: /^core\/(_main|units)\.cfg$/i },
  { game: "wesnoth", fields: all("addon", ...WESNOTH), holds: /^_main\.cfg$/i },
  { game: "widelands", fields: {}, holds: /^addon$|(^|\/)init\.lua$/i },
  { game: "darklands", fields: all("game_data", "duel", "battlefield"), holds: /^darkland\.exe$/i },
  {
    game: "endless-sky",
    fields: all("game_data", ...ENDLESS_SKY),
    holds: /^(data\/)?map( systems)?\.txt$/i,
  },
  { game: "endless-sky", fields: all("plugin", ...ENDLESS_SKY), holds: /^data\/.*\.txt$/i },
  SCHEMATICS,
];

/** Some files of one kind, or a schematic's text. */
export interface Recognised {
  kind: Kind;
  values: (Attachment | string)[];
}

async function peek(file: Blob): Promise<string> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const start = first === 0x1f && second === 0x8b ? await expand(file, "gzip", PEEKED_BYTES) : file;
  const bytes = new Uint8Array(await start.slice(0, PEEKED_BYTES).arrayBuffer());
  return new TextDecoder("latin1").decode(bytes);
}

async function kindOf({ name, content }: Attachment): Promise<Kind | undefined> {
  if (!(content instanceof Blob)) {
    const paths = [...content.keys()];
    return KINDS.find(({ holds }) => holds && paths.some((path) => holds.test(path)));
  }
  const start = await peek(content);
  if (start.includes('"sametick-trace/') || TRACE_NAME.test(name)) {
    // Any game's module can say what is wrong with a header.
    const game = /"sim"\s*:\s*"([\w-]+)\./.exec(start)?.[1] ?? "nethack";
    return { game, fields: { verify: "traces" } };
  }
  return (
    KINDS.find((kind) => kind.start?.test(start)) ?? KINDS.find((kind) => kind.name?.test(name))
  );
}

function tracesIn({ name, content }: Attachment): Attachment[] {
  const files = content instanceof Blob ? [] : [...content];
  const traces = files
    .filter(([path]) => TRACE_NAME.test(path))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return traces.map(([path, content]) => ({ name: `${name}/${path}`, content }));
}

async function recognise(attachment: Attachment): Promise<Recognised> {
  const kind = await kindOf(attachment);
  if (kind) return { kind, values: [attachment] };
  const traces = tracesIn(attachment);
  if (traces[0]) return { kind: (await recognise(traces[0])).kind, values: traces };
  if (sizeOf(attachment) === 0) throw new Error(`${attachment.name}: it is empty.`);
  throw new Error(
    `${attachment.name}: not a kind of ${attachment.content instanceof Blob ? "file" : "folder"} ` +
      "that this page recognises. It takes a Mindustry schematic, whose text begins with bXNjaA, " +
      "a saved game, a ruleset or data folder, or a trace. A game's own form takes any file.",
  );
}

/** Schematics that arrive together are compared. */
export async function recogniseFiles(attachments: Attachment[]): Promise<Recognised[]> {
  const all = await Promise.all(attachments.map(recognise));
  const areSchematics = all.length > 1 && all.every(({ kind }) => kind.fields === SCHEMATIC);
  return areSchematics ? [{ kind: SCHEMATICS, values: attachments }] : all;
}

export function pastedFile(text: string): Attachment {
  return { name: "the pasted text", content: new Blob([text]) };
}

/** A schematic's text stays a word, which keeps its link short and its form editable. */
export async function recogniseText(text: string): Promise<Recognised> {
  const found = await recognise(pastedFile(text));
  return found.kind.start === SCHEMATIC_TEXT ? { ...found, values: [text.trim()] } : found;
}
