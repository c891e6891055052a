/** Each click as a change of the question's fields, which is how the command would be told. */

import { type Fields, withField, wordsOf } from "../question.ts";
import { type Piece, type Stage, spelt, type Tile } from "./stage.ts";

export type Edit = (fields: Fields, stage: Stage) => Fields;

const FEEDING = ["source", "outlet", "stock", "ground"] as const;
const DIRECTIONS = ["east", "north", "west", "south"];

function isAbout(word: string, at: Tile): boolean {
  return word.split("=")[0]?.replace(/[() ]/g, "") === spelt(at);
}

function said(fields: Fields, name: string, at: Tile): string | undefined {
  return wordsOf(fields, name).find((word) => isAbout(word, at));
}

function forget(fields: Fields, names: readonly string[], at: Tile): Fields {
  const others = (name: string): string[] => wordsOf(fields, name).filter((it) => !isAbout(it, at));
  return names.reduce((all, name) => withField(all, name, others(name)), fields);
}

/** Says `X,Y=value` in a field, in place of what it said of that tile. */
function say(fields: Fields, name: string, at: Tile, value?: string): Fields {
  const word = value ? `${spelt(at)}=${value}` : spelt(at);
  return withField(fields, name, [...wordsOf(forget(fields, [name], at), name), word]);
}

/** Spells out the whole feeding, so that changing one end leaves the others where they are. */
function pinned(fields: Fields, stage: Stage): Fields {
  const given = FEEDING.reduce((all, name) => withField(all, name, stage.feeding[name]), fields);
  return withField(given, "only_given", ["true"]);
}

export function isPinned(fields: Fields): boolean {
  return wordsOf(fields, "only_given")[0] === "true";
}

export const unpin: Edit = (fields) =>
  [...FEEDING, "only_given"].reduce((all, name) => withField(all, name, []), fields);

export function addEnd(end: "source" | "outlet", at: Tile, value?: string): Edit {
  return (fields, stage) => say(pinned(fields, stage), end, at, value);
}

export function moveEnd({ at, end }: Piece, to: Tile): Edit {
  return (fields, stage) => {
    const [all, name] = [pinned(fields, stage), end ?? "source"];
    return say(forget(all, [name], at), name, to, said(all, name, at)?.split("=")[1]);
  };
}

export function remove({ at, end }: Piece): Edit {
  return (fields, stage) => {
    if (end) return forget(pinned(fields, stage), [end], at);
    const cleared = forget(fields, ["place", "replace", "rotate", "set", ...FEEDING], at);
    return said(fields, "place", at) ? cleared : say(cleared, "remove", at);
  };
}

export function place(at: Tile, block: string): Edit {
  return (fields) => say(fields, "place", at, block);
}

export function replace({ at }: Piece, block: string): Edit {
  return (fields) => {
    const cleared = forget(fields, ["set", ...FEEDING], at);
    const placed = said(fields, "place", at)?.split("=")[1];
    if (placed) return say(cleared, "place", at, placed.replace(/^[^:]*/, block));
    return say(cleared, "replace", at, block);
  };
}

/** One rule for the schematic's own buildings, and a word of its own for each that was placed. */
export function replaceAll(old: string, block: string): Edit {
  return (fields, stage) => {
    const alike = stage.pieces.filter((piece) => piece.block === old && !piece.end);
    const placed = alike.filter(({ at }) => said(fields, "place", at));
    const changed = placed.reduce((all, piece) => replace(piece, block)(all, stage), fields);
    if (placed.length === alike.length) return changed;
    return withField(changed, "replace", [...wordsOf(changed, "replace"), `${old}=${block}`]);
  };
}

/** A quarter turn clockwise. */
export function rotate({ at, rot }: Piece): Edit {
  return (fields) => say(fields, "rotate", at, DIRECTIONS[((rot ?? 0) + 3) % 4]);
}

export function set({ at, end }: Piece, thing: string): Edit {
  return end
    ? addEnd(end, at, thing)
    : (fields) => say(forget(fields, ["source"], at), "set", at, thing);
}

export function lay({ at }: Piece, ground: string): Edit {
  return (fields) => say(fields, "ground", at, ground);
}
