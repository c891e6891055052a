/** What is known of a game before its module is loaded. The build asks each module. */
export interface Listing {
  name: string;
  title: string;
  about: string;
  questions: { name: string; about: string }[];
  file: string;
  size: number;
  gzipped: number;
}

declare const LISTINGS: Listing[];

/** The first screen's order. Any other game follows these. */
const FIRST = ["mindustry", "freeciv", "openttd", "wesnoth", "widelands", "endless-sky", "nethack"];

function place(game: Listing): number {
  return FIRST.includes(game.name) ? FIRST.indexOf(game.name) : FIRST.length;
}

export const GAMES: Listing[] = LISTINGS.toSorted((a, b) => place(a) - place(b));

export function findGame(name: string): Listing {
  const game = GAMES.find((game) => game.name === name);
  if (!game) throw new Error(`This page has no game called “${name.slice(0, 100)}”.`);
  return game;
}
