/** The canvas, and what a pointer or the keyboard does on it. */

import { button, h } from "../dom.ts";
import { Camera } from "./camera.ts";
import { readTheme } from "./colours.ts";
import { Painter } from "./painter.ts";
import { type Frame, type Piece, pieceAt, type Stage, spelt, type Tile } from "./stage.ts";

const ARROWS: Record<string, Tile> = {
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
};
const ZOOM_STEP = 1.5;
/** A pointer that moves less has clicked. */
const DRAG_PIXELS = 6;

export interface BoardOwner {
  /** The tile that is pointed at or chosen has changed. */
  look: () => void;
  move: (end: Piece, to: Tile) => void;
  /** A key that the board has no use for. Returns whether the owner had. */
  key: (key: string) => boolean;
}

export class Board {
  readonly element: HTMLElement;
  pointed: Tile | undefined;
  chosen: Tile | undefined;
  /** The source or outlet that the next click puts down. */
  carried: Piece | undefined;
  readonly #owner: BoardOwner;
  readonly #canvas = h("canvas", {
    id: "layout",
    tabIndex: 0,
    role: "application",
    ariaLabel: "The layout. Arrow keys choose a tile, Tab reaches its controls, and space pauses.",
  });
  readonly #scenery = h("canvas");
  readonly #camera = new Camera();
  readonly #sizes = new ResizeObserver(() => this.#repaint());
  readonly #darkness = matchMedia("(prefers-color-scheme: dark)");
  #theme = readTheme();
  #stage: Stage | undefined;
  #pieces = new Map<string, Piece>();
  #frame: Frame | undefined;
  #press: { x: number; y: number; end: Piece | undefined; isDrag: boolean } | undefined;

  constructor(owner: BoardOwner) {
    this.#owner = owner;
    const zoom = h(
      "div",
      { className: "zoom" },
      button("+", () => this.#zoom(ZOOM_STEP), { ariaLabel: "Zoom in" }),
      button("−", () => this.#zoom(1 / ZOOM_STEP), { ariaLabel: "Zoom out" }),
    );
    this.element = h("div", { className: "board" }, this.#canvas, zoom);
    this.#canvas.onpointerdown = (event) => this.#pressed(event);
    this.#canvas.onpointermove = (event) => this.#moved(event);
    this.#canvas.onpointerup = (event) => this.#released(event);
    this.#canvas.onpointerleave = () => {
      this.#press = undefined;
      this.#point(undefined);
    };
    this.#canvas.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.#keyed(event.key)) event.preventDefault();
    };
    this.#sizes.observe(this.element);
    this.#darkness.onchange = () => this.#repaint();
  }

  show(stage: Stage, isEdit: boolean): void {
    this.#stage = stage;
    this.#pieces = new Map(stage.pieces.map((piece) => [spelt(piece.at), piece]));
    this.#frame = undefined;
    this.carried = undefined;
    if (!isEdit) this.chosen = undefined;
    this.#camera.cover(stage, !isEdit);
    if (!isEdit) this.element.style.aspectRatio = String(this.#camera.shape);
    this.#repaint();
  }

  play(frame: Frame): void {
    this.#frame = frame;
    this.#paint();
  }

  carry(end: Piece): void {
    this.carried = end;
    this.focus();
    this.#changed();
  }

  focus(): void {
    this.#canvas.focus({ preventScroll: true });
  }

  close(): void {
    this.#sizes.disconnect();
    this.#darkness.onchange = null;
  }

  #zoom(factor: number): void {
    this.#camera.zoomBy(factor);
    if (this.chosen) this.#camera.reveal(this.chosen);
    this.#repaint();
  }

  #inWorld(tile: Tile): Tile | undefined {
    const { width = 0, height = 0 } = this.#stage ?? {};
    return Math.min(...tile) >= 0 && tile[0] < width && tile[1] < height ? tile : undefined;
  }

  #tileUnder(event: PointerEvent): Tile | undefined {
    return this.#inWorld(this.#camera.toTile(event.offsetX, event.offsetY));
  }

  #pieceAt(tile: Tile | undefined): Piece | undefined {
    return tile && this.#stage && pieceAt(this.#stage, tile);
  }

  #pressed(event: PointerEvent): void {
    if (event.button !== 0) return;
    const piece = this.#pieceAt(this.#tileUnder(event));
    const end = piece?.end ? piece : undefined;
    this.#press = { x: event.offsetX, y: event.offsetY, end, isDrag: false };
    this.#canvas.setPointerCapture(event.pointerId);
  }

  #moved(event: PointerEvent): void {
    const press = this.#press;
    const [right, down] = [event.offsetX - (press?.x ?? 0), event.offsetY - (press?.y ?? 0)];
    if (press && (press.isDrag || Math.hypot(right, down) > DRAG_PIXELS)) {
      Object.assign(press, { x: event.offsetX, y: event.offsetY, isDrag: true });
      if (press.end && event.pointerType === "mouse") {
        this.carried = press.end;
      } else if (this.#camera.isZoomed) {
        this.#camera.pan(right, down);
        this.#repaint();
      }
    }
    this.#point(this.#tileUnder(event));
  }

  #released(event: PointerEvent): void {
    const press = this.#press;
    this.#press = undefined;
    if (press && (!press.isDrag || this.carried)) this.#choose(this.#tileUnder(event));
  }

  #point(tile: Tile | undefined): void {
    if (String(tile) === String(this.pointed)) return;
    this.pointed = tile;
    this.#changed();
  }

  #choose(tile: Tile | undefined): void {
    const carried = this.carried;
    [this.chosen, this.carried] = [tile, undefined];
    this.#changed();
    if (carried && tile && !this.#pieceAt(tile)) this.#owner.move(carried, tile);
  }

  #keyed(key: string): boolean {
    const step = ARROWS[key];
    if (step) this.#step(step);
    else if (key === "Enter" && this.carried) this.#choose(this.chosen);
    else if (key === "Escape") this.#choose(undefined);
    else if (key === "+" || key === "-") this.#zoom(key === "+" ? ZOOM_STEP : 1 / ZOOM_STEP);
    else return this.#owner.key(key);
    return true;
  }

  /** One step leaves a building, whatever its size. The first goes to the first building. */
  #step([east, north]: Tile): void {
    const from = this.#pieceAt(this.chosen);
    let tile = this.chosen ?? this.#stage?.pieces[0]?.at;
    while (this.chosen && tile) {
      tile = this.#inWorld([tile[0] + east, tile[1] + north]);
      if (!from || this.#pieceAt(tile) !== from) break;
    }
    if (!tile) return;
    [this.chosen, this.pointed] = [tile, undefined];
    this.#camera.reveal(tile);
    this.#repaint();
    this.#owner.look();
  }

  #changed(): void {
    const canGrab = this.#pieceAt(this.pointed)?.end;
    this.#canvas.style.cursor = this.carried ? "grabbing" : canGrab ? "grab" : "pointer";
    this.#paint();
    this.#owner.look();
  }

  #repaint(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    const pen = this.#scenery.getContext("2d");
    if (!this.#stage || !pen || width === 0) return;
    Object.assign(this.#camera, { width, height });
    this.#camera.pan(0, 0);
    this.#theme = readTheme();
    for (const canvas of [this.#canvas, this.#scenery]) {
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
    }
    this.#canvas.style.touchAction = this.#camera.isZoomed ? "none" : "manipulation";
    new Painter(pen, this.#camera, this.#theme).scenery(this.#stage);
    this.#paint();
  }

  #paint(): void {
    const pen = this.#canvas.getContext("2d");
    if (!pen) return;
    pen.resetTransform();
    pen.drawImage(this.#scenery, 0, 0);
    const painter = new Painter(pen, this.#camera, this.#theme);
    for (const moment of this.#frame?.buildings ?? []) {
      const piece = this.#pieces.get(spelt(moment.at));
      if (piece) painter.moment(piece, moment);
    }
    for (const low of [this.pointed, this.chosen]) {
      if (low) painter.outline(this.#pieceAt(low) ?? { low, size: 1 }, low === this.chosen);
    }
    const target = this.pointed ?? this.chosen;
    if (this.carried && target && !this.#pieceAt(target)) painter.ghost(this.carried, target);
  }
}
