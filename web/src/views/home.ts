/** The first screen. */

import type { Attachment } from "../attachment.ts";
import { button, byteCount, h, sentence } from "../dom.ts";
import { GAMES, type Listing } from "../games.ts";
import { pick } from "../picking.ts";
import { emblem } from "./emblem.ts";

export interface Takers {
  takeFiles: (files: Promise<Attachment[]>) => void;
  takeText: (text: string) => void;
}

export function home(takers: Takers): HTMLElement {
  return h(
    "div",
    { className: "home" },
    h("h1", {}, "What does it ", h("em", {}, "really"), " make?"),
    h(
      "p",
      { className: "lead" },
      "The rules of real games, rebuilt to the tick and the random draw, and run on your own files.",
    ),
    box(takers),
    h("h2", {}, "Or start from an example"),
    h("ul", { className: "cards" }, ...GAMES.map(card)),
  );
}

function box({ takeFiles, takeText }: Takers): HTMLElement {
  const take = (): void => {
    if (text.value.trim()) takeText(text.value);
  };
  const text = h("textarea", {
    ariaLabel: "Paste a schematic's text",
    placeholder:
      "Paste a Mindustry schematic here, or drop a file:\n" +
      "a Freeciv, OpenTTD or Wesnoth save, a ruleset or data folder, a trace.",
    rows: 4,
    spellcheck: false,
    oninput: (event) => {
      // A phone's keyboard pastes by inserting text.
      const { inputType, data } = event as InputEvent;
      if (inputType?.startsWith("insertFrom") || (data?.length ?? 0) > 20) take();
    },
    onkeydown: (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      take();
    },
  });
  return h(
    "div",
    { className: "box" },
    text,
    h(
      "div",
      { className: "row" },
      button("Choose a file", () => takeFiles(pick("files"))),
      button("Choose a folder", () => takeFiles(pick("folder"))),
      h("span", { className: "faint grow" }, "Nothing leaves your browser."),
      h("a", { className: "button primary", href: "#mindustry" }, "Try a schematic"),
    ),
  );
}

function card(game: Listing): HTMLElement {
  const questions = game.questions.map(({ name, about }) =>
    h("a", { href: `#${game.name}/${name}`, title: about }, name),
  );
  return h(
    "li",
    {},
    emblem(game.name),
    h("h3", {}, h("a", { href: `#${game.name}` }, game.title)),
    h("p", {}, sentence(game.about)),
    h("div", { className: "questions" }, ...questions),
    h("small", { title: "Its download, gzipped, when it is first used" }, byteCount(game.gzipped)),
  );
}
