/** A question's form, made from the description of its fields. */

import { button, type Child, fill, h, withCode } from "../dom.ts";
import type { FieldSpec, QuestionSpec } from "../engine/protocol.ts";
import { example, type Fields, fieldsOf, withField, withInput } from "../question.ts";
import { fieldView } from "./field.ts";

/** A form with no more fields than this hides none. */
const FEW_FIELDS = 5;
/** A question lists its fields by importance, and this many are always in sight. */
const FIRST_FIELDS = 4;

export interface FormOwner {
  change: (fields: Fields) => void;
  names: (field: string) => Promise<string[]>;
}

export class Form {
  readonly element: HTMLFormElement = h("form", { className: "question", ariaLabel: "Question" });
  readonly #spec: QuestionSpec;
  readonly #owner: FormOwner;
  readonly #more = h("details");
  /** The fields that are in sight. They stay the same, so that none moves while it is used. */
  readonly #main: FieldSpec[];
  #fields: Fields;
  /** Enter in a box both changes it and submits the form, which must not ask twice. */
  #hasJustAsked = false;

  constructor(spec: QuestionSpec, fields: Fields, owner: FormOwner) {
    [this.#spec, this.#fields, this.#owner] = [spec, fields, owner];
    const isMain = (field: FieldSpec, index: number): boolean =>
      field.is_required ||
      field.is_argument ||
      field.example.length > 0 ||
      fields.has(field.name) ||
      index < FIRST_FIELDS ||
      spec.fields.length <= FEW_FIELDS;
    this.#main = spec.fields.filter(isMain);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      if (!this.#hasJustAsked) this.#ask(this.#fields);
    };
    this.show(fields);
  }

  show(fields: Fields): void {
    this.#fields = fields;
    const others = fieldsOf(this.#spec).filter((field) => !this.#main.includes(field));
    const grouped = others.flatMap((field, index): Child[] => [
      field.heading !== others[index - 1]?.heading && field.heading && h("h3", {}, field.heading),
      this.#view(field),
    ]);
    fill(this.#more, h("summary", {}, "More options"), ...grouped);
    const reset = (): void => this.#showAndAsk(example(this.#spec));
    fill(
      this.element,
      h("h2", {}, this.#spec.about),
      ...this.#main.map((field) => this.#view(field)),
      others.length > 0 && this.#more,
      this.#help(),
      h(
        "div",
        { className: "row" },
        h("button", { className: "primary" }, "Answer"),
        button("Example", reset, { id: "example" }),
      ),
    );
  }

  /** Marks the fields whose flags a refusal names. */
  blame(message: string): void {
    const flags = new Set(message.match(/--[a-z-]+/g));
    for (const field of this.element.querySelectorAll<HTMLElement>(".field")) {
      const isBlamed = flags.has(field.dataset.flag ?? "");
      field.classList.toggle("blamed", isBlamed);
      if (isBlamed && this.#more.contains(field)) this.#more.open = true;
    }
  }

  /** The command's help, up to its examples for a shell. */
  #help(): Child {
    const help = this.#spec.help.split("Example:\n")[0]?.trim();
    if (!help) return undefined;
    const paragraphs = help.split("\n\n").map((paragraph) => {
      const isTable = /^ {2}| {3}/m.test(paragraph);
      return isTable ? h("pre", {}, paragraph) : h("p", {}, ...withCode(paragraph));
    });
    return h("details", { className: "help" }, h("summary", {}, "Help"), ...paragraphs);
  }

  #view(field: FieldSpec): HTMLElement {
    return fieldView(field, {
      values: () => this.#fields.get(field.name) ?? [],
      set: (values) => this.#ask(withField(this.#fields, field.name, values)),
      replace: (values) => this.#showAndAsk(withField(this.#fields, field.name, values)),
      attach: (values) => this.#showAndAsk(withInput(this.#fields, field, values)),
      names: () => this.#owner.names(field.name),
    });
  }

  #showAndAsk(fields: Fields): void {
    this.show(fields);
    this.#ask(fields);
  }

  #ask(fields: Fields): void {
    this.#fields = new Map(fields);
    this.#hasJustAsked = true;
    setTimeout(() => {
      this.#hasJustAsked = false;
    });
    this.#owner.change(this.#fields);
  }
}
