/** An answer in the library's own renderings. */

import { button, type Child, fill, h } from "../dom.ts";
import type { Answer, QuestionSpec } from "../engine/protocol.ts";

type Rendering = "Report" | "Text" | "JSON";

/** The ANSI codes that a report uses, and their classes in the library's style sheet. */
const TONES: Record<string, string> = {
  1: "strong",
  2: "faint",
  31: "bad",
  32: "good",
  33: "warning",
};
const ESCAPE = "\u001b[";

/** Fits the library's page into a column of this one. */
const WITHIN_PAGE = `
  :host { display: block; overflow-wrap: break-word; }
  h1 { font-size: 1.3rem; line-height: 1.3; margin-top: 0; }
  footer { display: none; }
  .scroll > table { overflow-wrap: normal; font-size: .93rem; }
  th:first-child, td:first-child { padding-left: 0; }
  .note { border-radius: 0 6px 6px 0; }`;

export class AnswerView {
  readonly element: HTMLElement = h("section", {
    className: "answer",
    ariaLabel: "Answer",
    hidden: true,
  });
  readonly #actions: HTMLElement[];
  #chosen: Rendering = "Report";

  constructor(spec: QuestionSpec, share: HTMLElement, download: (output: string) => void) {
    const save = ({ name, help }: QuestionSpec["outputs"][number]): HTMLElement => {
      const what = name === "html" || name === "csv" ? name.toUpperCase() : name;
      return button(`Save ${what}`, () => download(name), { title: help });
    };
    this.#actions = [...spec.outputs.map(save), share];
  }

  show(answer: Answer): void {
    const offered: Rendering[] = answer.html ? ["Report", "Text", "JSON"] : ["Text", "JSON"];
    const shown = offered.includes(this.#chosen) ? this.#chosen : "Text";
    const choice = (rendering: Rendering): HTMLElement => {
      const choose = (): void => {
        this.#chosen = rendering;
        this.show(answer);
      };
      const ariaPressed = String(rendering === shown);
      return button(rendering, choose, { id: `as-${rendering}`, ariaPressed });
    };
    const choices = h("div", { className: "tabs" }, ...offered.map(choice));
    const bar = h(
      "div",
      { className: "row" },
      choices,
      h("span", { className: "grow" }),
      ...this.#actions,
    );
    fill(this.element, bar, render(answer, shown));
    this.reinstate();
  }

  reinstate(): void {
    Object.assign(this.element, { hidden: false, ariaBusy: "false" });
  }

  /** Greys the answer while its successor is worked out. */
  outdate(): void {
    this.element.ariaBusy = "true";
  }

  clear(): void {
    fill(this.element);
    this.element.hidden = true;
  }
}

function render(answer: Answer, rendering: Rendering): HTMLElement {
  if (rendering === "Report") return report(answer.html ?? "");
  if (rendering === "Text") return h("pre", { tabIndex: 0 }, ...coloured(answer.text));
  return h("pre", { className: "json" }, answer.json);
}

/** The library has escaped users' text, and this page's policy would run no script from it. */
function report(html: string): HTMLElement {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const style of page.querySelectorAll("style")) {
    style.textContent = style.textContent.replaceAll(":root", ":host");
  }
  for (const table of page.querySelectorAll(":not(.scroll) > table")) {
    const scroller = h("div", { className: "scroll" });
    table.replaceWith(scroller);
    scroller.append(table);
  }
  const host = h("div", { className: "report" });
  const styles = [...page.head.querySelectorAll("style"), h("style", {}, WITHIN_PAGE)];
  host.attachShadow({ mode: "open" }).append(...styles, ...page.body.childNodes);
  return host;
}

function coloured(text: string): Child[] {
  const [plain, ...pieces] = text.split(ESCAPE);
  let tones: string[] = [];
  const spans = pieces.map((piece) => {
    const end = piece.indexOf("m");
    const tone = TONES[piece.slice(0, end)];
    tones = tone ? [...tones, tone] : [];
    return h("span", { className: tones.join(" ") }, piece.slice(end + 1));
  });
  const all = new DocumentFragment();
  for (const span of spans) all.append(span);
  return [plain, all];
}
