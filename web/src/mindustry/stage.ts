/** What the module's `Stage` and the library's `Frame` serialise as. */

export type Tile = [x: number, y: number];

export interface Piece {
  at: Tile;
  /** Its south-west tile. */
  low: Tile;
  size: number;
  block: string;
  /** Null if it is left out of the run. */
  kind: string | null;
  /** Quarter turns from east toward north, if it can be turned. */
  rot: number | null;
  partner: Tile | null;
  links: Tile[];
  set_to: string | null;
  /** What it can be set to. */
  takes: "item" | "liquid" | null;
  ground: string | null;
  liquid_capacity: number;
  /** Set if it is no part of the schematic. */
  end: "source" | "outlet" | null;
  is_guess: boolean;
  trouble: "full" | "starved" | "blocked" | null;
  label: string;
  figure: string;
  explanation: string[];
}

export interface Rate {
  name: string;
  rate: number;
  per: "s" | "min";
}

export interface Suggestion {
  change: string;
  per_second: number;
  flags: string[];
}

export interface Stage {
  title: string;
  summary: string[];
  warnings: number;
  products: Rate[];
  inputs: Rate[];
  ticks: number;
  settled_after_tick: number;
  fps: number;
  width: number;
  height: number;
  pieces: Piece[];
  /** The flags that give this run's sources, outlets and grounds, each as `--FLAG VALUE`. */
  feeding: string[];
  /** Null unless they were asked for. */
  suggestions: Suggestion[] | null;
  clipboard: string;
  names: { blocks: string[]; items: string[]; liquids: string[]; grounds: string[] };
}

export interface Moment {
  at: Tile;
  /** Each item that travels through it, east and north of its middle in tiles. */
  moving?: [item: string, east: number, north: number][];
  items?: [string, number][];
  liquids?: [string, number][];
  efficiency?: number;
  progress?: number;
  has_room?: boolean;
  is_off?: boolean;
}

export interface Frame {
  tick: number;
  buildings: Moment[];
}

export function spelt([x, y]: Tile): string {
  return `${x},${y}`;
}

export function pieceAt(stage: Stage, [x, y]: Tile): Piece | undefined {
  const covers = ({ low: [left, bottom], size }: Piece): boolean =>
    x >= left && x < left + size && y >= bottom && y < bottom + size;
  return stage.pieces.findLast(covers);
}
