/** What becomes of the user's files when more arrive, or when the question changes. */

import type { GameSpec, QuestionSpec } from "./engine/protocol.ts";
import {
  example,
  type Fields,
  isUsersOwn,
  isWord,
  usersFiles,
  withField,
  withInput,
} from "./question.ts";
import { KINDS, pastedFile, type Recognised } from "./recognise.ts";

export interface Opened {
  spec: QuestionSpec;
  fields: Fields;
}

export function findQuestion(game: GameSpec, name: string | undefined): QuestionSpec {
  const spec = game.questions.find((question) => name === undefined || question.name === name);
  if (spec) return spec;
  const names = game.questions.map((question) => question.name).join(", ");
  throw new Error(`${game.name} has no question “${name?.slice(0, 100)}”. It has ${names}.`);
}

/** Another question about the same files, or its example if it can use none of them. */
export function carriedOver(game: GameSpec, from: Opened, spec: QuestionSpec): Opened {
  let fields: Fields = new Map();
  for (const [name, all] of from.fields) {
    const isSchematicText = name === "schematic" && all.every(isWord);
    const values = isSchematicText ? all.map(pastedFile) : all.filter(isUsersOwn);
    const isFolder = !values.some((it) => it.content instanceof Blob);
    const kind = KINDS.find(
      (kind) =>
        kind.game === game.name &&
        kind.fields[from.spec.name] === name &&
        isFolder === Boolean(kind.holds),
    );
    const target = kind?.fields[spec.name];
    if (target && values.length > 0) fields = withField(fields, target, values);
  }
  return { spec, fields: fields.size > 0 ? fields : example(spec) };
}

/**
 * Files join the open question if that is about the user's own and has a field for them, as a
 * data folder joins an add-on. Otherwise they open their own.
 */
export function withArrival(game: GameSpec, open: Opened | undefined, arrival: Recognised): Opened {
  const { kind, values } = arrival;
  // A schematic always opens the player, and its text is no file for another question.
  const canJoin = open && usersFiles(open.fields).size > 0 && game.name !== "mindustry";
  const joins = canJoin && open.spec.name in kind.fields;
  const spec = joins ? open.spec : findQuestion(game, Object.keys(kind.fields)[0]);
  const field = spec.fields.find((field) => field.name === kind.fields[spec.name]);
  if (!field) throw new Error(`${game.name} ${spec.name} has no field for this file.`);
  const before = canJoin ? usersFiles(carriedOver(game, open, spec).fields) : new Map();
  return { spec, fields: withInput(joins ? open.fields : before, field, values) };
}
