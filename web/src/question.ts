/** A question as the page holds it: what one would type for each field, and the files. */

import { type Attachment, unspell } from "./attachment.ts";
import type { Asked, FieldSpec, Handle, QuestionSpec } from "./engine/protocol.ts";

export type Value = string | Attachment;
/** A field that is left out has its default. Treat it as immutable. */
export type Fields = ReadonlyMap<string, readonly Value[]>;

/** The command's `--max-work`, which every metered question takes beside its own fields. */
const MAX_WORK: FieldSpec = {
  name: "max_work",
  help: "The limit on work, such as 4e10, for an answer that needs more than the default.",
  type: "integer",
  is_list: false,
  is_split: false,
  is_argument: false,
  is_required: false,
  value_name: "N",
  heading: "Limits",
  default: [],
  example: [],
};

export function fieldsOf(spec: QuestionSpec): FieldSpec[] {
  return spec.is_metered ? [...spec.fields, MAX_WORK] : spec.fields;
}

export function isWord(value: Value): value is string {
  return typeof value === "string";
}

export function isAttachment(value: Value): value is Attachment {
  return !isWord(value);
}

export function isUsersOwn(value: Value): value is Attachment {
  return isAttachment(value) && !value.isExample;
}

export function wordsOf(fields: Fields, name: string): string[] {
  return fields.get(name)?.filter(isWord) ?? [];
}

export function withField(fields: Fields, name: string, values: readonly Value[]): Fields {
  const changed = new Map(fields).set(name, values);
  if (values.length === 0) changed.delete(name);
  return changed;
}

export function exampleValues(field: FieldSpec): Value[] {
  return field.example.map((it) =>
    typeof it === "string" ? it : { ...unspell(it), isExample: true },
  );
}

export function example(spec: QuestionSpec): Fields {
  const given = spec.fields.filter((field) => field.example.length > 0);
  return new Map(given.map((field) => [field.name, exampleValues(field)]));
}

/** The user's own files and folders, without what was said about them. */
export function usersFiles(fields: Fields): Fields {
  const own = [...fields].map(([name, values]) => [name, values.filter(isUsersOwn)] as const);
  return new Map(own.filter(([, values]) => values.length > 0));
}

/** Gives a field new files. A new subject drops the cities, edits and examples of the old one. */
export function withInput(fields: Fields, field: FieldSpec, values: readonly Value[]): Fields {
  const isNewSubject = (field.is_argument || field.is_required) && fields.has(field.name);
  const kept = isNewSubject ? usersFiles(fields) : fields;
  if (!field.is_list) return withField(kept, field.name, values.slice(0, 1));
  const names = values.filter(isAttachment).map((value) => value.name);
  const earlier = (fields.get(field.name) ?? []).filter(isUsersOwn);
  return withField(kept, field.name, [
    ...earlier.filter((it) => !names.includes(it.name)),
    ...values,
  ]);
}

/** The question as its module reads it, and the files that this refers to. */
export function spellForEngine(
  spec: QuestionSpec,
  fields: Fields,
): { asked: Asked; files: Blob[] } {
  const [max_work] = wordsOf(fields, MAX_WORK.name);
  const asked: Asked = { question: spec.name, words: Object.create(null), attached: [], max_work };
  const files: Blob[] = [];
  const handle = (blob: Blob): Handle => ({ file: files.push(blob), size: blob.size });
  for (const [name, values] of fields) {
    if (name === MAX_WORK.name) continue;
    const field = spec.fields.find((field) => field.name === name);
    const words = values.filter(isWord);
    if (words.length > 0) asked.words[name] = spellWords(field, words);
    for (const { name: fileName, content } of values.filter(isAttachment)) {
      const place = { field: name, name: fileName };
      if (content instanceof Blob) asked.attached.push({ ...place, file: handle(content) });
      else
        asked.attached.push({ ...place, folder: [...content].map(([at, it]) => [at, handle(it)]) });
    }
  }
  return { asked, files };
}

/** What does not fit its field goes through as it is, so that the module refuses it by name. */
function spellWords(field: FieldSpec | undefined, words: string[]): string | string[] | boolean {
  if (field?.is_split) return words.flatMap((word) => word.split(",")).map((word) => word.trim());
  const [word = ""] = words;
  if (field?.is_list || words.length > 1) return words;
  return field?.type === "switch" && ["true", "false"].includes(word) ? word === "true" : word;
}
