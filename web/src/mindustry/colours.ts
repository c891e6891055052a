/** A colour for each item and liquid. They are this page's own, chosen to be told apart. */

const COLOURS: Record<string, string> = {
  copper: "#e07b39",
  lead: "#9a7fd1",
  metaglass: "#a8e6e2",
  graphite: "#7d93b8",
  sand: "#efc66a",
  coal: "#23262b",
  titanium: "#4f9bf0",
  thorium: "#ec6fb5",
  scrap: "#98897a",
  silicon: "#2fb5a0",
  plastanium: "#9ccc3c",
  "phase-fabric": "#ffb199",
  "surge-alloy": "#f7e625",
  "spore-pod": "#7a3fc4",
  "blast-compound": "#e5433f",
  pyratite: "#ff9f1c",
  beryllium: "#2f9e5b",
  tungsten: "#5c6f8a",
  oxide: "#d6efb0",
  carbide: "#8f5568",
  water: "#3b82e6",
  slag: "#f2682a",
  oil: "#4a4038",
  cryofluid: "#5fd8f0",
  hydrogen: "#a9b4fa",
  ozone: "#f58fd8",
  nitrogen: "#d9d2f0",
  cyanogen: "#62d9a8",
  arkycite: "#7c9a35",
  neoplasm: "#c2413a",
};

export function colourOf(thing: string): string {
  return COLOURS[thing] ?? "#999999";
}

const TOKENS = [
  "paper",
  "panel",
  "ink",
  "faint",
  "rule",
  "edge",
  "good",
  "warning",
  "bad",
  "accent",
] as const;

export type Theme = Record<(typeof TOKENS)[number], string>;

/** The style sheet's colours as they are now, each as `#rrggbb`, to which an opacity can be added. */
export function readTheme(): Theme {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): string =>
    style
      .getPropertyValue(`--${name}`)
      .trim()
      .replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
  return Object.fromEntries(TOKENS.map((name) => [name, colour(name)])) as Theme;
}
