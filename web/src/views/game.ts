/** One game's screen: its questions as tabs, and the one that is open. */

import { byteCount, fill, h, sentence } from "../dom.ts";
import { Engine } from "../engine/client.ts";
import type { GameSpec, QuestionSpec } from "../engine/protocol.ts";
import type { Listing } from "../games.ts";
import { offered, WITHOUT_FILES } from "../limits.ts";
import { type Place, readQuery } from "../link.ts";
import { carriedOver, findQuestion, type Opened, withArrival } from "../opening.ts";
import type { Recognised } from "../recognise.ts";
import { Desk } from "./desk.ts";
import { emblem } from "./emblem.ts";

export class GameView {
  readonly game: Listing;
  readonly element: HTMLElement;
  readonly #tabs = h("nav", { className: "tabs", ariaLabel: "Questions" });
  readonly #body = h("div");
  readonly #loaded: Promise<{ engine: Engine; spec: GameSpec }>;
  #desk: Desk | undefined;
  /** Counts requests to show something, so that a slow one does not replace a later one. */
  #turn = 0;

  constructor(game: Listing) {
    this.game = game;
    const limit = WITHOUT_FILES[game.name];
    this.element = h(
      "div",
      { className: "game" },
      h(
        "div",
        { className: "heading" },
        emblem(game.name),
        h("div", { className: "grow" }, h("h1", {}, game.title), h("p", {}, sentence(game.about))),
        this.#tabs,
      ),
      limit && h("p", { className: "note" }, limit),
      this.#body,
    );
    this.#loaded = this.#load();
  }

  async #load(): Promise<{ engine: Engine; spec: GameSpec }> {
    const waiting = `Loading ${this.game.title}, ${byteCount(this.game.gzipped)}`;
    fill(this.#body, h("p", { className: "waiting", role: "status" }, waiting, h("progress")));
    try {
      const engine = await Engine.load(this.game);
      const spec = offered(await engine.describe());
      this.#showTabs(spec, undefined);
      return { engine, spec };
    } finally {
      fill(this.#body);
    }
  }

  /** Shows the question that an address names. */
  async follow(place: Place): Promise<void> {
    const turn = ++this.#turn;
    const spec = findQuestion((await this.#loaded).spec, place.question);
    const { fields, absent } = await readQuery(spec, place.query, history.state === "own");
    await this.#open({ spec, fields }, turn, absent);
  }

  /** Shows the question that some files of this game belong to. */
  async take(arrivals: Recognised[]): Promise<void> {
    if (arrivals.some(({ kind }) => Object.keys(kind.fields).length === 0)) {
      history.pushState(null, "", `#${this.game.name}`);
      this.#desk?.close();
      this.#desk = undefined;
      fill(this.#body);
      throw new Error(`Your files were not read. ${WITHOUT_FILES[this.game.name]}`);
    }
    const turn = ++this.#turn;
    const game = (await this.#loaded).spec;
    const opened = arrivals.reduce(
      (open: Opened | undefined, arrival) => withArrival(game, open, arrival),
      this.#desk?.opened,
    );
    if (opened && turn === this.#turn) await this.#visit(opened);
  }

  close(): void {
    this.#turn++;
    this.#desk?.close();
    this.#loaded.then(({ engine }) => engine.close()).catch(() => {});
  }

  #visit(opened: Opened): Promise<void> {
    history.pushState(null, "", `#${this.game.name}/${opened.spec.name}?`);
    return this.#open(opened, ++this.#turn, []);
  }

  async #open(opened: Opened, turn: number, absent: string[]): Promise<void> {
    const { engine, spec } = await this.#loaded;
    if (turn !== this.#turn) return;
    this.#desk?.close();
    this.#desk = new Desk(this.game.name, engine, opened, absent);
    this.#showTabs(spec, opened.spec);
    fill(this.#body, this.#desk.element);
  }

  #showTabs(game: GameSpec, current: QuestionSpec | undefined): void {
    const tab = (spec: QuestionSpec): HTMLElement => {
      const onclick = (event: MouseEvent): void => {
        if (event.ctrlKey || event.metaKey || event.shiftKey || !this.#desk) return;
        event.preventDefault();
        if (spec !== current) this.#visit(carriedOver(game, this.#desk.opened, spec));
      };
      const [id, href] = [`tab-${spec.name}`, `#${game.name}/${spec.name}`];
      const ariaCurrent = spec === current ? "page" : null;
      return h("a", { id, href, title: spec.about, ariaCurrent, onclick }, sentence(spec.name));
    };
    fill(this.#tabs, ...game.questions.map(tab));
  }
}
