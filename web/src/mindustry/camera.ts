import type { Stage, Tile } from "./stage.ts";

const LARGEST_TILE_PIXELS = 72;
/** The empty tiles that are shown around the layout. */
const MARGIN = 0.75;

/** Which part of the world a canvas shows. The world's y runs north, and the canvas's down. */
export class Camera {
  width = 1;
  height = 1;
  #zoom = 1;
  #middle = { x: 0, y: 0 };
  #bounds = { left: 0, bottom: 0, right: 1, top: 1 };

  /** The layout's width over its height. */
  get shape(): number {
    const { left, bottom, right, top } = this.#bounds;
    return (right - left) / (top - bottom);
  }

  get isZoomed(): boolean {
    return this.#zoom > 1;
  }

  /** The side of a tile in CSS pixels. */
  get scale(): number {
    return this.#fitting() * this.#zoom;
  }

  /** Takes in the whole layout. It never shrinks again, so that an edit moves nothing. */
  cover(stage: Stage, isFirst: boolean): void {
    const unset = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
    const bounds = isFirst ? unset : this.#bounds;
    const pieces = stage.pieces.length > 0 ? stage.pieces : [{ low: [3, 3] as Tile, size: 1 }];
    for (const { low, size } of pieces) {
      bounds.left = Math.min(bounds.left, low[0] - MARGIN);
      bounds.bottom = Math.min(bounds.bottom, low[1] - MARGIN);
      bounds.right = Math.max(bounds.right, low[0] + size + MARGIN);
      bounds.top = Math.max(bounds.top, low[1] + size + MARGIN);
    }
    this.#bounds = bounds;
    if (isFirst) this.#zoom = 1;
    this.pan(0, 0);
  }

  zoomBy(factor: number): void {
    const most = Math.max(1, LARGEST_TILE_PIXELS / this.#fitting());
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 1), most);
    this.pan(0, 0);
  }

  /** Drags the world by some pixels, as far as its edges allow. */
  pan(right: number, down: number): void {
    const within = (wanted: number, low: number, high: number, pixels: number): number => {
      const slack = Math.max(0, (high - low - pixels / this.scale) / 2);
      const centre = (low + high) / 2;
      return Math.min(Math.max(wanted, centre - slack), centre + slack);
    };
    const bounds = this.#bounds;
    this.#middle = {
      x: within(this.#middle.x - right / this.scale, bounds.left, bounds.right, this.width),
      y: within(this.#middle.y + down / this.scale, bounds.bottom, bounds.top, this.height),
    };
  }

  reveal([x, y]: Tile): void {
    const [across, down] = this.toPixels(x + 0.5, y + 0.5);
    const outside = (at: number, size: number): number =>
      Math.min(Math.max(at, this.scale), size - this.scale) - at;
    this.pan(outside(across, this.width), outside(down, this.height));
  }

  toPixels(x: number, y: number): [number, number] {
    return [
      this.width / 2 + (x - this.#middle.x) * this.scale,
      this.height / 2 - (y - this.#middle.y) * this.scale,
    ];
  }

  toTile(across: number, down: number): Tile {
    return [
      Math.floor(this.#middle.x + (across - this.width / 2) / this.scale),
      Math.floor(this.#middle.y - (down - this.height / 2) / this.scale),
    ];
  }

  #fitting(): number {
    const { left, bottom, right, top } = this.#bounds;
    return Math.min(this.width / (right - left), this.height / (top - bottom), LARGEST_TILE_PIXELS);
  }
}
