/** What stands in an answer's place: progress, a refusal or a request. */

import { button, fill, h, messageOf } from "../dom.ts";
import { type Progress, Refusal } from "../engine/client.ts";

export class Status {
  readonly element: HTMLElement = h("div", { className: "status" });
  readonly #cancel: () => void;
  #isWorking = false;

  constructor(cancel: () => void) {
    this.#cancel = cancel;
    this.element.ariaLive = "polite";
  }

  get isWorking(): boolean {
    return this.#isWorking;
  }

  /** Shows a bar, and returns what moves it. */
  start(): (progress: Progress) => void {
    const label = h("span", {}, "Working");
    const bar = h("progress", { ariaLabel: "Progress" });
    this.#show(h("div", { className: "working" }, label, bar, button("Cancel", this.#cancel)));
    this.#isWorking = true;
    return ({ label: doing, done, steps }) => {
      const words = `Working: ${doing}`;
      if (label.textContent !== words) label.textContent = words;
      if (steps > 1) Object.assign(bar, { max: steps, value: done });
      else bar.removeAttribute("value");
    };
  }

  finish(): void {
    this.#show(undefined);
  }

  say(words: string): void {
    this.#show(h("p", { className: "note" }, words));
  }

  /** Shows an error, and returns its message. */
  refuse(error: unknown): string {
    const isOverBudget = error instanceof Refusal && error.isOverBudget;
    const help = isOverBudget ? "\nhelp: --max-work raises the limit" : "";
    const message = messageOf(error) + help;
    const lines = [h("strong", {}, "error: "), message];
    this.#show(h("pre", { className: "refusal", role: "alert" }, ...lines));
    return message;
  }

  #show(content: HTMLElement | undefined): void {
    this.#isWorking = false;
    fill(this.element, content);
  }
}
