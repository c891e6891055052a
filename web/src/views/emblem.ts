/** A plain line drawing for each game, on a square of 24. */

const SVG = "http://www.w3.org/2000/svg";

const EMBLEMS: Record<string, { path: string; series: number }> = {
  mindustry: { series: 1, path: "M13 6h9v12h-9zM2 9l3 3-3 3M7 9l3 3-3 3M17.500 11v2" },
  freeciv: {
    series: 2,
    path: "M12 22V8M12 8c-2-2-2-4 0-6 2 2 2 4 0 6M12 13c-4 0-6-2-6-5 4 0 6 2 6 5M12 13c4 0 6-2 6-5-4 0-6 2-6 5M12 19c-4 0-6-2-6-5M12 19c4 0 6-2 6-5",
  },
  openttd: { series: 0, path: "M3 7h18l-2 8H5zM2 21h20M8 18h.010M16 18h.010M7 7l3-3 3 2 2-1 2 2" },
  wesnoth: { series: 3, path: "M7 3h10l5 9-5 9H7l-5-9zM9 9l6 6M15 9l-6 6" },
  widelands: { series: 5, path: "M3 21V12l6-5 6 5v9zM9 21v-5M19 21V3l4 2.500L19 8" },
  "endless-sky": {
    series: 4,
    path: "M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0M5 13c-7 7 2 6 9 1s11-11 3-8",
  },
  nethack: { series: 6, path: "M2 3h9v8H2zM14 14h8v7h-8zM11 7h7v7M6.500 7h.010" },
  darklands: { series: 7, path: "M4 4h16v8c0 5-4 8-8 10-4-2-8-5-8-10zM12 4v18M4 10h16" },
};

export function emblem(game: string): SVGElement {
  const { path, series } = EMBLEMS[game] ?? { path: "M4 4h16v16H4z", series: 7 };
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "-7 -7 38 38");
  picture.ariaHidden = "true";
  picture.classList.add("emblem");
  picture.style.color = `var(--series-${series})`;
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", path);
  return picture;
}
