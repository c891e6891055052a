/** The panel that explains a building, and the controls that change it. */

import { button, type Child, h, sentence } from "../dom.ts";
import { colourOf } from "./colours.ts";
import * as edits from "./edits.ts";
import {
  type Moment,
  type Piece,
  type Rate,
  type Stage,
  type Suggestion,
  spelt,
  type Tile,
} from "./stage.ts";

export interface Hands {
  edit: (edit: edits.Edit) => void;
  carry: (end: Piece) => void;
}

export function swatch(thing: string): HTMLElement {
  const dot = h("i", { className: "swatch" });
  dot.style.background = colourOf(thing);
  return dot;
}

export function explanation(tile: Tile, piece: Piece | undefined): Child[] {
  const [heading = `Empty tile at (${tile.join(", ")})`, ...lines] = piece?.explanation ?? [];
  return [h("h3", {}, heading), lines.length > 0 && h("p", {}, `${sentence(lines.join("; "))}.`)];
}

/** The changes that would raise the output, each one click away. */
export function suggestions(all: Suggestion[], per: Rate["per"], edit: Hands["edit"]): Child[] {
  if (all.length === 0) return [h("p", {}, "No change that was tried raises the output.")];
  const offer = (it: Suggestion): HTMLElement =>
    h(
      "div",
      { className: "row suggestion" },
      h(
        "span",
        { className: "grow" },
        sentence(it.change),
        ": ",
        h("b", {}, `${(it.per_second * (per === "min" ? 60 : 1)).toFixed(2)}/${per}`),
      ),
      button("Apply", () => edit(edits.follow(it)), { className: "small" }),
    );
  return [h("h3", {}, "What would help"), ...all.map(offer)];
}

/** What it holds in this frame. */
export function holdings(moment: Moment | undefined): Child[] {
  const stacks = [...(moment?.items ?? []), ...(moment?.liquids ?? [])];
  return stacks.map(([thing, amount]) =>
    h("span", {}, swatch(thing), `${Math.round(amount)} ${thing}`),
  );
}

/** A box that searches `names`, and acts as soon as one is picked or entered. */
function chooser(
  label: string,
  now: string | null,
  names: string[],
  choose: (name: string) => void,
): Child {
  const id = `edit-${label.toLowerCase().replaceAll(" ", "-")}`;
  const box = h("input", {
    id,
    placeholder: now ?? "search",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  box.setAttribute("list", `${id}-names`);
  const commit = (): void => {
    const name = box.value.trim();
    box.value = "";
    if (name && name !== now) choose(name);
  };
  box.onchange = commit;
  box.oninput = (event) => {
    const isTyped = /^(insertText|insertComposition|delete)/.test((event as InputEvent).inputType);
    if (!isTyped && names.includes(box.value)) commit();
  };
  const list = h(
    "datalist",
    { id: `${id}-names` },
    ...names.map((value) => h("option", { value })),
  );
  return h("label", {}, h("span", {}, label), box, list);
}

export function controls(
  stage: Stage,
  tile: Tile,
  piece: Piece | undefined,
  hands: Hands,
): Child[] {
  const { blocks, items, liquids, grounds } = stage.names;
  const { edit } = hands;
  const things = [...items, ...liquids];
  const action = (label: string, act: () => void): HTMLElement =>
    button(label, act, {
      id: `edit-${label.toLowerCase().replaceAll(" ", "-")}`,
      className: "small",
    });
  if (!piece) {
    return [
      chooser("Build", null, blocks, (block) => edit(edits.place(tile, block))),
      chooser("Source of", null, things, (thing) => edit(edits.addEnd("source", tile, thing))),
      h(
        "div",
        { className: "row" },
        action("Add an outlet", () => edit(edits.addEnd("outlet", tile))),
      ),
    ];
  }

  const settings = piece.end ? things : piece.takes === "liquid" ? liquids : items;
  const hasTwins = stage.pieces.some(
    (it) => it.block === piece.block && spelt(it.at) !== spelt(piece.at),
  );
  const { block, end, ground } = piece;
  return [
    !end && chooser("Change to", block, blocks, (it) => edit(edits.replace(piece, it))),
    !end &&
      hasTwins &&
      chooser("Change all to", block, blocks, (it) => edit(edits.replaceAll(block, it))),
    (piece.takes || end === "source") &&
      chooser("Set to", piece.set_to, settings, (it) => edit(edits.set(piece, it))),
    ground && chooser("Ground", ground, grounds, (it) => edit(edits.lay(piece, it))),
    h(
      "div",
      { className: "row" },
      end && action("Move", () => hands.carry(piece)),
      piece.rot !== null && action("Rotate", () => edit(edits.rotate(piece))),
      action("Remove", () => edit(edits.remove(piece))),
    ),
  ];
}
