/** A schematic at work, which can be pointed at and changed. */

import { button, type Child, copyButton, fill, h } from "../dom.ts";
import type { Engine } from "../engine/client.ts";
import type { Fields } from "../question.ts";
import { Board } from "./board.ts";
import { type Edit, isPinned, moveEnd, remove, rotate, suggest, unpin } from "./edits.ts";
import { figures } from "./figures.ts";
import { controls, explanation, holdings, suggestions } from "./inspector.ts";
import { type Frame, type Piece, pieceAt, type Stage, spelt } from "./stage.ts";
import { Transport } from "./transport.ts";

const HINT =
  "Point at a building to see what it does. Click it, or an empty tile, to change the design. " +
  "Sources and outlets can be dragged.";

export interface PlayerOwner {
  fields: () => Fields;
  /** Asks with other fields, and says whether they were kept. */
  attempt: (fields: Fields) => Promise<boolean>;
}

export class Player {
  readonly element: HTMLElement;
  readonly #engine: Engine;
  readonly #owner: PlayerOwner;
  readonly #board: Board;
  readonly #transport: Transport;
  readonly #figures = h("div", { className: "figures", ariaLive: "polite" });
  readonly #explanation = h("div", { className: "explanation", ariaLive: "polite" });
  readonly #holdings = h("div", { className: "holdings" });
  readonly #controls = h("div", { className: "controls" });
  readonly #actions = h("div", { className: "row actions" });
  /** The fields before each edit. */
  #history: Fields[] = [];
  #stage: Stage | undefined;
  /** The fields that the stage answers. */
  #shown: Fields | undefined;
  #frame: Frame | undefined;
  #controlled: string | undefined;
  #isOutdated = false;

  constructor(engine: Engine, owner: PlayerOwner) {
    [this.#engine, this.#owner] = [engine, owner];
    this.#board = new Board({
      look: () => this.#inspect(),
      move: (end, to) => this.#edit(moveEnd(end, to)),
      key: (key) => this.#keyed(key),
    });
    this.#transport = new Transport(
      (tick) => engine.call<Frame>({ op: "own", request: { frame: tick } }),
      (frame) => {
        this.#frame = frame;
        this.#board.play(frame);
        this.#showHoldings();
      },
    );
    const inspector = h(
      "div",
      { className: "inspector" },
      this.#explanation,
      this.#holdings,
      this.#controls,
    );
    this.element = h(
      "section",
      { className: "player", ariaLabel: "The schematic at work", hidden: true },
      this.#figures,
      this.#board.element,
      inspector,
      this.#actions,
      h("div", { className: "below" }, this.#transport.element, legend()),
    );
  }

  /** Shows the run that the engine answered last. */
  async load(): Promise<void> {
    const fields = this.#owner.fields();
    const stage = await this.#engine.call<Stage>({ op: "own", request: { stage: null } });
    if (fields !== this.#owner.fields()) return;
    const isEdit = fields.get("schematic")?.[0] === this.#shown?.get("schematic")?.[0];
    if (!isEdit) this.#history = [];
    if (fields !== this.#shown)
      fill(this.#figures, ...figures(stage, isEdit ? this.#stage : undefined));
    [this.#stage, this.#shown, this.#controlled] = [stage, fields, undefined];
    this.element.hidden = false;
    this.#setOutdated(false);
    this.#board.show(stage, isEdit);
    this.#transport.start(stage, isEdit);
    this.#inspect();
    this.#showActions();
  }

  outdate(): void {
    this.#transport.stop();
    this.#setOutdated(true);
  }

  hide(): void {
    this.element.hidden = true;
  }

  close(): void {
    this.#transport.stop();
    this.#board.close();
  }

  #setOutdated(isOutdated: boolean): void {
    this.#isOutdated = isOutdated;
    this.element.ariaBusy = String(isOutdated);
  }

  /** An edit is made to what is shown, so none is taken while that is being replaced. */
  async #edit(edit: Edit): Promise<void> {
    if (!this.#stage || this.#isOutdated) return;
    const before = this.#owner.fields();
    if (await this.#owner.attempt(edit(before, this.#stage))) this.#history.push(before);
    this.#showActions();
  }

  async #undo(): Promise<void> {
    const before = this.#history.at(-1);
    if (!before || this.#isOutdated) return;
    if (await this.#owner.attempt(before)) this.#history.pop();
    this.#showActions();
  }

  #keyed(key: string): boolean {
    const { chosen } = this.#board;
    const piece = chosen && this.#stage && pieceAt(this.#stage, chosen);
    if (key === " ") this.#transport.toggle();
    else if (key === "z") this.#undo();
    else if (key === "r" && piece && piece.rot !== null) this.#edit(rotate(piece));
    else if (key === "m" && piece?.end) this.#board.carry(piece);
    else if ((key === "Delete" || key === "Backspace") && piece) this.#edit(remove(piece));
    else return false;
    return true;
  }

  #inspected(): Piece | undefined {
    const { pointed, chosen } = this.#board;
    const at = (tile: typeof chosen): Piece | undefined =>
      tile && this.#stage && pieceAt(this.#stage, tile);
    return at(pointed) ?? at(chosen);
  }

  #inspect(): void {
    const [stage, piece] = [this.#stage, this.#inspected()];
    if (!stage) return;
    const { chosen, carried } = this.#board;
    const tile = piece?.at ?? chosen;
    const hint = carried ? `Choose an empty tile for the ${carried.end}. Escape leaves it.` : HINT;
    if (tile && !carried) {
      fill(this.#explanation, ...explanation(tile, piece));
    } else if (stage.suggestions && !carried) {
      const per = stage.products[0]?.per ?? "s";
      fill(this.#explanation, ...suggestions(stage.suggestions, per, (edit) => this.#edit(edit)));
    } else {
      fill(this.#explanation, h("p", { className: "faint" }, hint));
    }
    this.#showHoldings();

    const own = chosen && pieceAt(stage, chosen);
    this.#controls.classList.toggle("aside", own !== piece || carried !== undefined);
    if (this.#controlled === String(chosen)) return;
    this.#controlled = String(chosen);
    const hands = {
      edit: (edit: Edit) => this.#edit(edit),
      carry: (end: Piece) => this.#board.carry(end),
    };
    const hadFocus = this.#controls.contains(document.activeElement);
    fill(this.#controls, ...(chosen ? controls(stage, chosen, own, hands) : []));
    if (hadFocus && !this.#controls.contains(document.activeElement)) this.#board.focus();
  }

  #showHoldings(): void {
    const at = this.#inspected()?.at;
    const moment = at && this.#frame?.buildings.find((it) => spelt(it.at) === spelt(at));
    fill(this.#holdings, ...holdings(moment));
  }

  #showActions(): void {
    const clipboard = this.#stage?.clipboard;
    const help = (): void => {
      this.#board.chosen = undefined;
      if (this.#stage?.suggestions) this.#inspect();
      else this.#edit(suggest);
    };
    const refeed = { id: "refeed", title: "Let sametick place the sources and outlets again" };
    fill(
      this.#actions,
      clipboard && copyButton("Copy for the game", () => clipboard, "primary"),
      button("Suggest", help, { id: "suggest", title: "Try small changes at the bottleneck" }),
      this.#history.length > 0 && button("Undo", () => this.#undo(), { id: "undo" }),
      isPinned(this.#owner.fields()) && button("Feed anew", () => this.#edit(unpin), refeed),
    );
  }
}

function legend(): Child {
  const keys = {
    full: "at capacity",
    starved: "starved",
    blocked: "blocked or jammed",
    guess: "a guess",
  };
  const entries = Object.entries(keys).map(([className, words]) =>
    h("span", {}, h("b", { className }), words),
  );
  return h("div", { className: "keys" }, ...entries);
}
