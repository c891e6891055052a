/** The controls of a field that takes files or folders. */

import { type Attachment, sizeOf, textOf } from "../attachment.ts";
import { button, byteCount, type Child, h } from "../dom.ts";
import type { FieldSpec } from "../engine/protocol.ts";
import { pick } from "../picking.ts";
import { isAttachment } from "../question.ts";
import type { Binding } from "./field.ts";

/** Text files can be edited in the form, up to this size and this many to a folder. */
const MOST_EDITED_BYTES = 64_000;
const MOST_EDITED_FILES = 12;

export function fileControls(field: FieldSpec, id: string, binding: Binding): Child[] {
  const chooser = (what: "file" | "folder"): HTMLElement => {
    const choose = async (): Promise<void> => {
      const chosen = await pick(what === "file" && field.is_list ? "files" : what);
      if (chosen.length > 0) binding.attach(chosen);
    };
    return button(`Choose a ${what}`, choose, { id: `${id}-${what}`, className: "small" });
  };
  // An input may be any of three things, and only its help says which of them make sense.
  const mayBeFolder =
    field.type === "input" && /folder|add-on|DIR/.test(field.help + field.value_name);
  const choosers = [
    field.type !== "dir" && chooser("file"),
    (field.type === "dir" || mayBeFolder) && chooser("folder"),
  ];
  const chips = binding
    .values()
    .filter(isAttachment)
    .map((it) => chip(it, binding));
  return [...chips, h("div", { className: "row" }, ...choosers)];
}

function chip(attachment: Attachment, binding: Binding): HTMLElement {
  let current = attachment;
  const { name, content } = attachment;
  const edit = (path: string, text: string): void => {
    const blob = new Blob([text]);
    const before = current;
    const files = before.content;
    current = { name, content: files instanceof Blob ? blob : new Map(files).set(path, blob) };
    binding.set(binding.values().map((value) => (value === before ? current : value)));
  };
  const remove = (): void => binding.replace(binding.values().filter((it) => it !== current));
  const size = content instanceof Blob ? byteCount(sizeOf(attachment)) : `${content.size} files`;
  const view = h(
    "div",
    { className: "chip" },
    h(
      "div",
      { className: "row" },
      h("span", { className: "grow name" }, content instanceof Blob ? name : `${name}/`),
      h("span", { className: "faint" }, attachment.isExample ? "example" : size),
      button("×", remove, { ariaLabel: `Remove ${name}`, className: "bare" }),
    ),
  );
  const files: [string, Blob][] = content instanceof Blob ? [["", content]] : [...content];
  if (files.length <= MOST_EDITED_FILES) {
    const editors = files.map(([path, blob]) => editor(path, blob, (text) => edit(path, text)));
    Promise.all(editors).then((all) => view.append(...all.filter((it) => it !== undefined)));
  }
  return view;
}

async function editor(
  path: string,
  blob: Blob,
  change: (text: string) => void,
): Promise<HTMLElement | undefined> {
  const value = blob.size <= MOST_EDITED_BYTES ? await textOf(blob) : undefined;
  if (value === undefined) return undefined;
  const label = `Edit ${path}`.trim();
  const box = h("textarea", { value, rows: 16, wrap: "off", spellcheck: false, ariaLabel: label });
  box.onchange = () => change(box.value);
  return h("details", {}, h("summary", {}, label), box);
}
