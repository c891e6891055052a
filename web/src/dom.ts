/** Building elements. A string is always a text node, so users' text cannot become markup. */

export type Child = Node | string | false | null | undefined;
type Properties<Element> = Partial<Omit<Element, "innerHTML" | "outerHTML" | "style">>;
type Tags = HTMLElementTagNameMap;

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function h<Tag extends keyof Tags>(
  tag: Tag,
  properties: Properties<Tags[Tag]> = {},
  ...children: Child[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

/** Replaces what `parent` holds. If the focus was on something with an id, its successor gets it. */
export function fill(parent: Element, ...children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : undefined;
  parent.replaceChildren(...present(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export function button(
  label: string,
  onclick: (event: MouseEvent) => unknown,
  properties: Properties<HTMLButtonElement> = {},
): HTMLButtonElement {
  return h("button", { type: "button", onclick, ...properties }, label);
}

/** A button that copies, and says for a moment whether it did. */
export function copyButton(
  label: string,
  text: () => Promise<string> | string,
  className = "",
): HTMLButtonElement {
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(await text());
      element.textContent = "Copied";
      setTimeout(() => fill(element, label), 1500);
    } catch {
      // A page that is served without TLS has no clipboard.
      prompt("Copy this:", await text());
    }
  };
  const element = button(label, copy, { className, ariaLive: "polite" });
  return element;
}

/** Help text, in which backticks mark code. */
export function withCode(text: string): Child[] {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

export function sentence(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function byteCount(bytes: number): string {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
