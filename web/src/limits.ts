/** Where a browser can do less than the command. */

import type { FieldSpec, GameSpec } from "./engine/protocol.ts";

/** Why a game's module reads none of its files, for each of which that is so. */
export const WITHOUT_FILES: Record<string, string> = {
  widelands:
    "This page uses the definitions that ship with the game. Reading an add-on or a data folder " +
    "needs Lua, which only the command and the Python package have.",
};

/** The questions and fields that the page can answer. Traces can always be read. */
export function offered(game: GameSpec): GameSpec {
  if (!(game.name in WITHOUT_FILES)) return game;
  const narrowed = (field: FieldSpec): FieldSpec[] => {
    if (field.type === "input") return field.is_required ? [{ ...field, type: "text" }] : [];
    return field.type === "dir" ? [] : [field];
  };
  const needsFolder = (field: FieldSpec): boolean =>
    field.type === "dir" && field.example.length > 0;
  const questions = game.questions
    .filter((question) => !question.fields.some(needsFolder))
    .map((question) => ({ ...question, fields: question.fields.flatMap(narrowed) }));
  return { ...game, questions };
}
