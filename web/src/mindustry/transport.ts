/** Playing, pausing and scrubbing. It asks for one frame at a time, so a slow world skips some. */

import { button, h } from "../dom.ts";
import type { Frame, Stage } from "./stage.ts";

const SPEEDS = [0.25, 1, 4, 16];
/** A tab that was hidden goes on where it was. */
const LONGEST_STEP_MS = 250;

export class Transport {
  readonly element: HTMLElement;
  readonly #fetch: (tick: number) => Promise<Frame>;
  readonly #show: (frame: Frame) => void;
  readonly #toggle = button("", () => this.toggle(), { className: "toggle" });
  readonly #slider = h("input", { type: "range", min: "0", ariaLabel: "Time", className: "grow" });
  readonly #clock = h("span", { className: "clock" });
  readonly #speed = h("select", { ariaLabel: "Speed" });
  #isPlaying = matchMedia("(prefers-reduced-motion: reduce)").matches === false;
  #stage: Stage | undefined;
  #tick = 0;
  /** Counts starts and stops, so that an earlier loop ends. */
  #turn = 0;

  constructor(fetch: (tick: number) => Promise<Frame>, show: (frame: Frame) => void) {
    [this.#fetch, this.#show] = [fetch, show];
    this.#speed.append(
      ...SPEEDS.map((it) => h("option", { value: `${it}`, selected: it === 1 }, `${it}×`)),
    );
    this.#slider.oninput = () => {
      this.#tick = this.#slider.valueAsNumber;
      this.#setPlaying(false);
    };
    this.element = h(
      "div",
      { className: "row transport" },
      this.#toggle,
      this.#slider,
      this.#clock,
      this.#speed,
    );
    this.#setPlaying(this.#isPlaying);
  }

  /** A new run opens where its figures count as settled. An edit keeps the time. */
  start(stage: Stage, isEdit: boolean): void {
    this.#stage = stage;
    this.#slider.max = `${stage.ticks}`;
    this.#tick = Math.min(isEdit ? this.#tick : stage.settled_after_tick, stage.ticks);
    const turn = ++this.#turn;
    // A frame fails only once its worker has been ended, by cancelling other work.
    this.#loop(stage, turn).catch(() => {
      if (turn === this.#turn) this.#clock.textContent = "Answer again to play";
    });
  }

  stop(): void {
    this.#turn++;
  }

  toggle(): void {
    if (this.#tick === this.#stage?.ticks) this.#tick = 0;
    this.#setPlaying(!this.#isPlaying);
  }

  #setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#toggle.textContent = isPlaying ? "Pause" : "Play";
  }

  async #loop(stage: Stage, turn: number): Promise<void> {
    let shown: number | undefined;
    let lastMs: number | undefined;
    while (turn === this.#turn) {
      const tick = Math.floor(this.#tick);
      if (tick !== shown) {
        this.#showTime(tick, stage);
        const frame = await this.#fetch(tick);
        if (turn !== this.#turn) return;
        this.#show(frame);
        shown = tick;
      }
      const nowMs = await new Promise<number>((resolve) => requestAnimationFrame(resolve));
      const seconds = Math.min(nowMs - (lastMs ?? nowMs), LONGEST_STEP_MS) / 1000;
      lastMs = nowMs;
      if (!this.#isPlaying) continue;
      this.#tick = Math.min(
        this.#tick + seconds * stage.fps * Number(this.#speed.value),
        stage.ticks,
      );
      if (this.#tick === stage.ticks) this.#setPlaying(false);
    }
  }

  #showTime(tick: number, { fps, ticks }: Stage): void {
    const time = (tick: number): string => {
      const seconds = Math.floor(tick / fps);
      return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    };
    this.#slider.valueAsNumber = tick;
    this.#clock.textContent = `${time(tick)} / ${time(ticks)}`;
    this.#slider.ariaValueText = time(tick);
  }
}
