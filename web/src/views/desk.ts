/** One open question: its form, its answer and its address, kept in step. */

import { blobOf } from "../attachment.ts";
import { copyButton, fill, h } from "../dom.ts";
import type { Engine } from "../engine/client.ts";
import type { Answer, Asked, Content, QuestionSpec, Request } from "../engine/protocol.ts";
import { writeQuery } from "../link.ts";
import { Player } from "../mindustry/player.ts";
import type { Opened } from "../opening.ts";
import { type Fields, spellForEngine } from "../question.ts";
import { AnswerView } from "./answer.ts";
import { labelOf } from "./field.ts";
import { Form } from "./form.ts";
import { Status } from "./status.ts";

export class Desk {
  readonly element: HTMLElement;
  readonly #game: string;
  readonly #engine: Engine;
  readonly #spec: QuestionSpec;
  readonly #form: Form;
  readonly #status = new Status(() => this.#work.abort());
  readonly #answer: AnswerView;
  readonly #linkNote = h("p", { className: "faint" });
  readonly #player: Player | undefined;
  #fields: Fields;
  #work = new AbortController();
  #addressWritten: Promise<void> = Promise.resolve();
  #isClosed = false;

  /** `absent` names the files that a link could not hold, without which it must not answer. */
  constructor(game: string, engine: Engine, { spec, fields }: Opened, absent: string[]) {
    [this.#game, this.#engine, this.#spec, this.#fields] = [game, engine, spec, fields];
    this.#form = new Form(spec, fields, {
      change: (fields) => this.#ask(fields),
      names: (field) => this.#names(field),
    });
    const link = (): Promise<string> => this.#addressWritten.then(() => location.href);
    this.#answer = new AnswerView(spec, copyButton("Copy link", link), (it) => this.#download(it));
    if (game === "mindustry" && spec.name === "throughput") {
      this.#player = new Player(engine, {
        fields: () => this.#fields,
        attempt: (fields) => this.#attempt(fields),
      });
    }
    const result = h("div", { className: "result" }, this.#answer.element, this.#linkNote);
    const columns = h("div", { className: "columns" }, this.#form.element, result);
    this.element = h("div", { className: "desk" }, this.#player?.element, columns);
    (this.#player ? this.element : result).prepend(this.#status.element);

    if (absent.length === 0) this.#ask(fields);
    else this.#status.say(`This link could not hold ${absent.join(", ")}. Choose your copy of it.`);
  }

  get opened(): Opened {
    return { spec: this.#spec, fields: this.#fields };
  }

  close(): void {
    this.#isClosed = true;
    this.#work.abort();
    this.#player?.close();
  }

  /** Says whether an answer is now shown, or nothing if another question has taken over. */
  async #request(fields: Fields): Promise<boolean | undefined> {
    this.#hold(fields);
    this.#form.blame("");
    this.#answer.outdate();
    this.#player?.outdate();
    const missing = this.#spec.fields.filter((it) => it.is_required && !fields.has(it.name));
    if (missing.length > 0) {
      this.#work.abort();
      this.#status.say(`Still needed: ${missing.map(labelOf).join(", ")}.`);
      return false;
    }
    const answer = await this.#call<Answer>((asked) => ({ op: "ask", asked }));
    if (fields !== this.#fields || this.#isClosed) return undefined;
    if (!answer) return false;
    this.#answer.show(answer);
    await this.#player?.load();
    return true;
  }

  async #ask(fields: Fields): Promise<void> {
    if ((await this.#request(fields)) !== false) return;
    this.#answer.clear();
    this.#player?.hide();
  }

  /** A click on the layout that is refused or cancelled leaves the design as it was. */
  async #attempt(fields: Fields): Promise<boolean> {
    const before = this.#fields;
    this.#form.show(fields);
    const isAnswered = await this.#request(fields);
    if (isAnswered !== false) return isAnswered === true;
    this.#form.show(before);
    this.#hold(before);
    this.#answer.reinstate();
    // Cancelling ends the worker, and the run with it.
    await this.#player?.load().catch(() => this.#ask(before));
    return false;
  }

  #hold(fields: Fields): void {
    this.#fields = fields;
    this.#addressWritten = this.#writeAddress(fields);
  }

  /** Replaces any work in hand. A refusal is shown, and gives nothing. */
  async #call<Reply>(request: (asked: Asked) => Request): Promise<Reply | undefined> {
    this.#work.abort();
    const work = new AbortController();
    this.#work = work;
    const { asked, files } = spellForEngine(this.#spec, this.#fields);
    const onProgress = this.#status.start();
    try {
      const options = { files, signal: work.signal, onProgress };
      const reply = await this.#engine.call<Reply>(request(asked), options);
      this.#status.finish();
      return reply;
    } catch (error) {
      if (work !== this.#work) return undefined;
      if (!work.signal.aborted) this.#form.blame(this.#status.refuse(error));
      else if (this.#status.isWorking) this.#status.say("Cancelled.");
      return undefined;
    }
  }

  /** Suggestions are a convenience: if the files cannot be read, the answer says why. */
  #names(field: string): Promise<string[]> {
    const { asked, files } = spellForEngine(this.#spec, this.#fields);
    return this.#engine.call<string[]>({ op: "names", asked, field }, { files }).catch(() => []);
  }

  async #download(output: string): Promise<void> {
    type Written = ({ name: string } & Content)[];
    const files = await this.#call<Written>((asked) => ({ op: "write", asked, output }));
    for (const file of files ?? []) {
      const download = file.name.replace(/^answer\./, `${this.#game}-${this.#spec.name}.`);
      const href = URL.createObjectURL(blobOf(file));
      h("a", { href, download }).click();
      URL.revokeObjectURL(href);
    }
  }

  async #writeAddress(fields: Fields): Promise<void> {
    const { query, absent } = await writeQuery(fields);
    if (fields !== this.#fields || this.#isClosed) return;
    history.replaceState("own", "", `#${this.#game}/${this.#spec.name}?${query}`);
    const note = `A link is too small for ${absent.join(", ")}: whoever opens it needs a copy.`;
    fill(this.#linkNote, absent.length > 0 && note);
  }
}
