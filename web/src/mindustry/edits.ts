/** Each click as a change of the question's fields, which is how the command would be told. */

import { type Fields, withField, wordsOf } from "../question.ts";
import { type Piece, type Stage, type Suggestion, spelt, type Tile } from "./stage.ts";

export type Edit = (fields: Fields, stage: Stage) => Fields;

const FEEDING = ["source", "outlet", "stock", "drain", "ground", "wall", "heat"];
const DIRECTIONS = ["east", "north", "west", "south"];

function isAbout(word: string, at: Tile): boolean {
  return word.split("=")[0]?.replace(/[() ]/g, "") === spelt(at);
}

function said(fields: Fields, name: string, at: Tile): string | undefined {
  return wordsOf(fields, name).find((word) => isAbout(word, at));
}

function forget(fields: Fields, names: string[], at: Tile): Fields {
  const others = (name: string): string[] => wordsOf(fields, name).filter((it) => !isAbout(it, at));
  return names.reduce((all, name) => withField(all, name, others(name)), fields);
}

/** Says `X,Y=value` in a field, in place of what it said of that tile. */
function say(fields: Fields, name: string, at: Tile, value?: string): Fields {
  const word = value ? `${spelt(at)}=${value}` : spelt(at);
  return withField(fields, name, [...wordsOf(forget(fields, [name], at), name), word]);
}

function without(fields: Fields, names: string[]): Fields {
  return names.reduce((all, name) => withField(all, name, []), fields);
}

/** Adds flags as the library spells them: `--FLAG VALUE`, or `--FLAG` for a switch. */
function withFlags(fields: Fields, flags: string[]): Fields {
  return flags.reduce((all, flag) => {
    const [spelling = "", value] = flag.slice(2).split(" ");
    const name = spelling.replaceAll("-", "_");
    return withField(all, name, value ? [...wordsOf(all, name), value] : ["true"]);
  }, fields);
}

/** Spells out the whole feeding, so that changing one end leaves the others where they are. */
function pinned(fields: Fields, stage: Stage): Fields {
  return withFlags(without(fields, FEEDING), [...stage.feeding, "--only-given"]);
}

/** A building that the search fitted is no part of the design until the feeding is pinned. */
function editOf({ at }: Piece, edit: Edit): Edit {
  return (fields, stage) => {
    const isFitting = stage.feeding.some((flag) => flag.startsWith(`--place ${spelt(at)}=`));
    return edit(isFitting ? pinned(fields, stage) : fields, stage);
  };
}

export const suggest: Edit = (fields) => withFlags(fields, ["--suggest"]);

export function follow({ flags }: Suggestion): Edit {
  return (fields) => withFlags(without(fields, ["suggest"]), flags);
}

export function isPinned(fields: Fields): boolean {
  return wordsOf(fields, "only_given")[0] === "true";
}

export const unpin: Edit = (fields) => without(fields, [...FEEDING, "only_given"]);

export function addEnd(end: "source" | "outlet", at: Tile, value?: string): Edit {
  return (fields, stage) => say(pinned(fields, stage), end, at, value);
}

export function moveEnd({ at, end }: Piece, to: Tile): Edit {
  return (fields, stage) => {
    const [all, name] = [pinned(fields, stage), end ?? "source"];
    return say(forget(all, [name], at), name, to, said(all, name, at)?.split("=")[1]);
  };
}

export function remove(piece: Piece): Edit {
  const { at, end } = piece;
  if (end) return (fields, stage) => forget(pinned(fields, stage), [end], at);
  return editOf(piece, (fields) => {
    const cleared = forget(fields, ["place", "replace", "rotate", "set", ...FEEDING], at);
    return said(fields, "place", at) ? cleared : say(cleared, "remove", at);
  });
}

export function place(at: Tile, block: string): Edit {
  return (fields) => say(fields, "place", at, block);
}

export function replace(piece: Piece, block: string): Edit {
  const { at } = piece;
  return editOf(piece, (fields) => {
    const cleared = forget(fields, ["set", ...FEEDING], at);
    const placed = said(fields, "place", at)?.split("=")[1];
    if (placed) return say(cleared, "place", at, placed.replace(/^[^:]*/, block));
    return say(cleared, "replace", at, block);
  });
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
export function rotate(piece: Piece): Edit {
  const facing = DIRECTIONS[((piece.rot ?? 0) + 3) % 4];
  return editOf(piece, (fields) => say(fields, "rotate", piece.at, facing));
}

export function set(piece: Piece, thing: string): Edit {
  const { at, end } = piece;
  if (end) return addEnd(end, at, thing);
  return editOf(piece, (fields) => say(forget(fields, ["source"], at), "set", at, thing));
}

export function lay({ at }: Piece, ground: string): Edit {
  return (fields) => say(fields, "ground", at, ground);
}
