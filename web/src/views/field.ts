/** One field of a form. */

import { type Child, h, sentence, withCode } from "../dom.ts";
import type { FieldSpec } from "../engine/protocol.ts";
import { isAttachment, isWord, type Value } from "../question.ts";
import { fileControls } from "./files.ts";

/** How a control reads and changes its field. */
export interface Binding {
  values: () => readonly Value[];
  /** For a change that the control already shows. */
  set: (values: readonly Value[]) => void;
  /** For one that needs the form drawn again. */
  replace: (values: readonly Value[]) => void;
  /** For files that the user has chosen. */
  attach: (values: readonly Value[]) => void;
  names: () => Promise<string[]>;
}

export function labelOf(field: FieldSpec): string {
  return sentence(field.name.replaceAll("_", " "));
}

export function fieldView(field: FieldSpec, binding: Binding): HTMLElement {
  const id = `field-${field.name}`;
  const label = h("label", { htmlFor: id, id: `${id}-label` }, labelOf(field));
  const words = field.help.replace(/[;,] (or )?- for standard input/, "");
  const help = h("small", { id: `${id}-help` }, ...withCode(words));
  const view = h(
    "div",
    { className: "field", role: "group" },
    label,
    ...controls(field, id, binding),
    help,
  );
  view.dataset.flag = `--${field.name.replaceAll("_", "-")}`;
  view.setAttribute("aria-labelledby", label.id);
  view.querySelector(`#${id}`)?.setAttribute("aria-describedby", help.id);
  return view;
}

function controls(field: FieldSpec, id: string, binding: Binding): Child[] {
  switch (field.type) {
    case "switch":
      if (field.default.length > 0) return [checkbox(field, id, binding)];
      return [
        menu(field, id, binding, [
          ["true", "yes"],
          ["false", "no"],
        ]),
      ];
    case "choice": {
      const names = field.names ?? [];
      if (field.is_list) return boxes(field, id, { ...binding, names: async () => names });
      return [
        menu(
          field,
          id,
          binding,
          names.map((name) => [name, name.replaceAll("_", " ")]),
        ),
      ];
    }
    case "file":
    case "dir":
      return fileControls(field, id, binding);
    case "input": {
      const takesWord = field.is_list || !binding.values().some(isAttachment);
      return [...(takesWord ? boxes(field, id, binding) : []), ...fileControls(field, id, binding)];
    }
    default:
      return boxes(field, id, binding);
  }
}

function checkbox(field: FieldSpec, id: string, binding: Binding): HTMLElement {
  const [shown] = [...binding.values(), ...field.default];
  const box = h("input", { id, type: "checkbox", checked: shown === "true" });
  box.onchange = () => binding.set([String(box.checked)].filter((it) => it !== field.default[0]));
  return box;
}

function menu(
  field: FieldSpec,
  id: string,
  binding: Binding,
  choices: [string, string][],
): HTMLElement {
  const [unset = ""] = field.default;
  const options = choices.map(([value, words]) => h("option", { value }, words));
  const select = h("select", { id }, !unset && h("option", { value: "" }, "not given"), ...options);
  select.value = binding.values().find(isWord) ?? unset;
  select.onchange = () => binding.set(select.value === unset ? [] : [select.value]);
  return select;
}

/** A box for each word. A list always ends with an empty one, and emptying one takes it out. */
function boxes(field: FieldSpec, id: string, binding: Binding): Child[] {
  const hasRows = field.is_list && !field.is_split;
  const isNumber = field.type === "integer" || field.type === "number";
  const suggestions = h("datalist", { id: `${id}-names` });
  const rows = h("div", { className: "boxes" });
  const typed = (): string[] => [...rows.querySelectorAll("input")].map((box) => box.value.trim());
  const commit = (): void => {
    const [words, before] = [typed().filter(Boolean), binding.values().filter(isWord)];
    if (words.join("\n") === before.join("\n")) return;
    binding.set([...words, ...binding.values().filter(isAttachment)]);
  };
  const suggest = async (): Promise<void> => {
    const names = await binding.names();
    suggestions.replaceChildren(...names.map((value) => h("option", { value })));
  };
  const addBox = (value: string): void => {
    const count = rows.childElementCount;
    const box = h("input", {
      id: count === 0 ? id : `${id}-${count}`,
      ariaLabel: count === 0 ? null : `${labelOf(field)} ${count + 1}`,
      placeholder: count === 0 ? placeholder(field) : "another",
      value,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      onchange: commit,
      onfocus: isNumber ? null : suggest,
      oninput: (event) => {
        if (hasRows && typed().at(-1)) addBox("");
        const isTyped = /^(insertText|insertComposition|delete)/.test(
          (event as InputEvent).inputType,
        );
        if (!isTyped) commit();
      },
    });
    if (!isNumber) box.setAttribute("list", suggestions.id);
    rows.append(box);
  };
  const words = binding.values().filter(isWord);
  for (const word of hasRows ? [...words, ""] : [words.join(",")]) addBox(word);
  return [rows, suggestions];
}

/** The default, or else the form of a value where that says more than the label. */
function placeholder(field: FieldSpec): string {
  const isForm = /[,=[]/.test(field.value_name);
  return field.default.join(",") || (isForm ? field.value_name : "");
}
