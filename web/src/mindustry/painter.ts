/** Plain shapes for a layout. Within a building, a tile is `UNIT` wide and the origin its middle. */

import type { Camera } from "./camera.ts";
import { colourOf, type Theme } from "./colours.ts";
import { type Moment, type Piece, pieceAt, type Stage, type Tile } from "./stage.ts";

const UNIT = 48;
/** Text that would be smaller on the screen is left out. */
const LEAST_TEXT_PIXELS = 6.5;
/** The kinds that are drawn as a track. Any other is a box with its name. */
const TRACKS = ["belt", "stack_belt", "duct", "conduit"];
const STEPS: Tile[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

function isTrack(piece: Piece): boolean {
  return TRACKS.includes(piece.kind ?? "");
}

function isRound(piece: Piece): boolean {
  return /_(source|void)$/.test(piece.kind ?? "") && !piece.kind?.startsWith("power");
}

export class Painter {
  readonly #pen: CanvasRenderingContext2D;
  readonly #camera: Camera;
  readonly #theme: Theme;

  constructor(pen: CanvasRenderingContext2D, camera: Camera, theme: Theme) {
    [this.#pen, this.#camera, this.#theme] = [pen, camera, theme];
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(pen, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
  }

  /** Everything that stays the same from frame to frame. */
  scenery(stage: Stage): void {
    this.#floor(stage);
    for (const piece of stage.pieces) {
      this.#within(piece, () => (isTrack(piece) ? this.#track(piece) : this.#box(piece)));
    }
    for (const piece of stage.pieces) {
      const link = (tile: Tile, isPower: boolean): void =>
        this.#link(piece, pieceAt(stage, tile), isPower);
      if (piece.partner) link(piece.partner, false);
      for (const tile of piece.links) link(tile, true);
    }
  }

  /** What a building holds and does in one frame. */
  moment(piece: Piece, moment: Moment): void {
    this.#within(piece, () => {
      for (const [item, east, north] of moment.moving ?? []) {
        this.#dot(item, east * UNIT, -north * UNIT, 7);
      }
      if (piece.kind === "conduit") this.#stream(piece, moment);
      else if (!isTrack(piece) && !isRound(piece)) this.#contents(piece, moment);
      if (moment.is_off) this.#plate(piece, `${this.#theme.faint}66`, undefined);
    });
  }

  /** Marks a building, or an empty tile. */
  outline(target: Pick<Piece, "low" | "size">, isChosen: boolean): void {
    this.#within(target, () => {
      const side = target.size * UNIT;
      this.#pen.globalAlpha = isChosen ? 1 : 0.55;
      this.#pen.beginPath();
      this.#pen.roundRect(-side / 2, -side / 2, side, side, 8);
      this.#stroke(this.#theme.accent, (2.5 * UNIT) / this.#camera.scale);
    });
  }

  /** A source or outlet that is being moved, where it would land. */
  ghost(piece: Piece, low: Tile): void {
    this.#within({ low, size: 1 }, () => {
      this.#pen.globalAlpha = 0.7;
      this.#box(piece);
    });
  }

  #within({ low, size }: Pick<Piece, "low" | "size">, draw: () => void): void {
    const camera = this.#camera;
    const [x, y] = camera.toPixels(low[0] + size / 2, low[1] + size / 2);
    const reach = size * camera.scale;
    if (x < -reach || y < -reach || x > camera.width + reach || y > camera.height + reach) return;
    this.#pen.save();
    this.#pen.translate(x, y);
    this.#pen.scale(camera.scale / UNIT, camera.scale / UNIT);
    draw();
    this.#pen.restore();
  }

  #floor(stage: Stage): void {
    const [pen, camera] = [this.#pen, this.#camera];
    pen.fillStyle = this.#theme.panel;
    pen.fillRect(0, 0, camera.width, camera.height);
    if (camera.scale < 10) return;
    pen.fillStyle = this.#theme.edge;
    for (let x = 0; x <= stage.width; x++) {
      for (let y = 0; y <= stage.height; y++) {
        const [across, down] = camera.toPixels(x, y);
        pen.fillRect(across - 0.75, down - 0.75, 1.5, 1.5);
      }
    }
  }

  #troubleColour({ trouble }: Piece): string | undefined {
    const { accent, warning, bad } = this.#theme;
    return trouble ? { full: accent, starved: bad, blocked: warning }[trouble] : undefined;
  }

  #track(piece: Piece): void {
    const [pen, theme] = [this.#pen, this.#theme];
    const half = piece.kind === "conduit" ? 11 : 17;
    const trouble = this.#troubleColour(piece);
    pen.rotate((-(piece.rot ?? 0) * Math.PI) / 2);
    pen.beginPath();
    pen.roundRect(-UNIT / 2 + 0.75, -half, UNIT - 1.5, 2 * half, 4);
    this.#fill(theme.rule);
    if (trouble) this.#fill(`${trouble}55`);
    const isPlain = piece.block === "conveyor" || piece.block === "conduit";
    const chevrons = isPlain ? [0] : piece.kind === "stack_belt" ? [-10, 0, 10] : [-5, 5];
    pen.beginPath();
    for (const x of chevrons) {
      pen.moveTo(x - 3, -6);
      pen.lineTo(x + 3, 0);
      pen.lineTo(x - 3, 6);
    }
    this.#stroke(trouble ?? `${theme.faint}99`, 2);
  }

  #plate(piece: Piece, fill: string, stroke: string | undefined): void {
    const side = piece.size * UNIT - 5;
    this.#pen.beginPath();
    this.#pen.roundRect(-side / 2, -side / 2, side, side, isRound(piece) ? UNIT : 7);
    this.#fill(fill);
    if (stroke) this.#stroke(stroke, stroke === this.#theme.edge ? 1.25 : 2.25);
  }

  #box(piece: Piece): void {
    const [pen, theme] = [this.#pen, this.#theme];
    const side = piece.size * UNIT;
    const trouble = this.#troubleColour(piece);
    if (piece.is_guess || !piece.kind) pen.setLineDash([4, 5]);
    const edge = piece.kind ? (trouble ?? (piece.end ? theme.faint : theme.edge)) : theme.bad;
    this.#plate(piece, piece.kind && piece.kind !== "inert" ? theme.paper : theme.panel, edge);
    pen.setLineDash([]);
    const tint = piece.set_to ? `${colourOf(piece.set_to)}40` : trouble && `${trouble}14`;
    if (tint) this.#plate(piece, tint, undefined);
    if (piece.rot !== null) this.#pointer(piece);

    if (piece.size === 1) {
      this.#text(
        piece.label,
        piece.figure ? -7 : 0,
        10,
        piece.set_to ? theme.ink : theme.faint,
        side - 12,
      );
      this.#text(piece.figure, 6, 12, theme.ink, side - 12);
    } else {
      this.#text(piece.block.replaceAll("-", " "), -20, 11, theme.faint, side - 18);
      this.#text(piece.figure, 0, 21, trouble ?? theme.ink, side - 14);
    }
  }

  /** A notch on the side that it faces. */
  #pointer(piece: Piece): void {
    const pen = this.#pen;
    const edge = (piece.size * UNIT) / 2;
    pen.save();
    pen.rotate((-(piece.rot ?? 0) * Math.PI) / 2);
    pen.beginPath();
    pen.moveTo(edge - 5, -6);
    pen.lineTo(edge + 1, 0);
    pen.lineTo(edge - 5, 6);
    this.#fill(this.#theme.faint);
    pen.restore();
  }

  #link(from: Piece, to: Piece | undefined, isPower: boolean): void {
    if (!to) return;
    const [pen, camera] = [this.#pen, this.#camera];
    // A bridge's span runs beside the middle, where it hides no label.
    const aside = isPower ? 0 : 0.34;
    const end = ({ low: [x, y], size }: Piece): [number, number] =>
      camera.toPixels(x + size / 2 - aside, y + size / 2 + aside);
    pen.beginPath();
    pen.moveTo(...end(from));
    pen.lineTo(...end(to));
    const colour = isPower ? `${this.#theme.warning}30` : `${this.#theme.faint}b0`;
    this.#stroke(colour, Math.max(1, camera.scale / (isPower ? 32 : 18)));
    if (isPower) return;
    pen.beginPath();
    pen.arc(...end(to), camera.scale / 13, 0, 2 * Math.PI);
    this.#fill(this.#theme.faint);
  }

  #stream(piece: Piece, moment: Moment): void {
    const [east, north] = STEPS[piece.rot ?? 0] ?? [0, 0];
    this.#pen.lineCap = "butt";
    for (const [liquid, amount] of moment.liquids ?? []) {
      this.#pen.beginPath();
      this.#pen.moveTo((-east * UNIT) / 2, (north * UNIT) / 2);
      this.#pen.lineTo((east * UNIT) / 2, (-north * UNIT) / 2);
      this.#stroke(`${colourOf(liquid)}aa`, 4 + 15 * Math.min(amount / piece.liquid_capacity, 1));
    }
  }

  /** A row of what it holds, and below that how far its work has come. */
  #contents(piece: Piece, moment: Moment): void {
    const side = piece.size * UNIT;
    const stacks = [...(moment.items ?? []), ...(moment.liquids ?? [])].slice(0, piece.size + 1);
    const isSmall = piece.size === 1;
    for (const [index, [thing, amount]] of stacks.entries()) {
      const x = (index - (stacks.length - 1) / 2) * (isSmall ? 10 : 28);
      if (isSmall) {
        this.#dot(thing, x, 16, 4);
        continue;
      }
      this.#dot(thing, x - 8, 22, 4.5);
      this.#text(`${Math.round(amount)}`, 22.5, 10, this.#theme.faint, 16, x + 5);
    }
    if (moment.efficiency === undefined || isSmall) return;
    const bar = (share: number, colour: string): void => {
      this.#pen.beginPath();
      this.#pen.roundRect(-side / 2 + 12, side / 2 - 14, (side - 24) * share, 4, 2);
      this.#fill(colour);
    };
    const { rule, good, warning, bad } = this.#theme;
    bar(1, rule);
    const stalled = moment.has_room === false ? warning : bad;
    bar(moment.progress ?? moment.efficiency, moment.efficiency > 0 ? good : stalled);
  }

  #dot(thing: string, x: number, y: number, radius: number): void {
    this.#pen.beginPath();
    this.#pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.#fill(colourOf(thing));
    // The rim is what shows coal in the dark, so it keeps its width on the screen.
    this.#stroke(`${this.#theme.ink}99`, Math.min(UNIT / this.#camera.scale, radius / 2));
  }

  #text(text: string, y: number, size: number, colour: string, width: number, x = 0): void {
    if (!text || (size * this.#camera.scale) / UNIT < LEAST_TEXT_PIXELS) return;
    this.#pen.font = `${size > 11.5 ? 600 : 400} ${size}px system-ui, sans-serif`;
    this.#pen.fillStyle = colour;
    this.#pen.fillText(text, x, y, width);
  }

  #fill(colour: string): void {
    this.#pen.fillStyle = colour;
    this.#pen.fill();
  }

  #stroke(colour: string, width: number): void {
    Object.assign(this.#pen, { strokeStyle: colour, lineWidth: width });
    this.#pen.stroke();
  }
}
