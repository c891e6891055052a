/** The figures beside the layout. */

import { type Child, h } from "../dom.ts";
import { swatch } from "./inspector.ts";
import type { Rate, Stage } from "./stage.ts";

/** The report below has the whole summary. */
const VERDICT_LINES = 3;

/** `before` is the run that an edit started from. */
export function figures(stage: Stage, before: Stage | undefined): Child[] {
  const warnings = `${stage.warnings} ${stage.warnings === 1 ? "warning" : "warnings"}`;
  return [
    h("h2", {}, stage.title),
    h("ul", { className: "products" }, ...stage.products.map((it) => figure(it, before?.products))),
    h("ul", { className: "inputs" }, ...stage.inputs.map((it) => figure(it, before?.inputs))),
    h(
      "div",
      { className: "summary" },
      ...stage.summary.slice(0, VERDICT_LINES).map((line) => h("p", {}, line)),
    ),
    stage.warnings > 0 && h("p", { className: "warning" }, `The report below has ${warnings}.`),
  ];
}

function figure({ name, rate, per }: Rate, before: Rate[] | undefined): HTMLElement {
  const earlier = before?.find((it) => it.name === name)?.rate ?? 0;
  const change = before ? rate - earlier : 0;
  const signed = `${change > 0 ? "+" : "−"}${Math.abs(change).toFixed(2)}`;
  return h(
    "li",
    {},
    swatch(name),
    h("b", {}, rate.toFixed(2)),
    ` ${name}/${per} `,
    Math.abs(change) >= 0.005 && h("span", { className: change > 0 ? "good" : "bad" }, signed),
  );
}
