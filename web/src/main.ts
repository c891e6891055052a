/** Shows what the address names, and takes what is pasted or dropped anywhere on the page. */

import type { Attachment } from "./attachment.ts";
import { fill, h, messageOf } from "./dom.ts";
import { findGame, GAMES } from "./games.ts";
import { readPlace } from "./link.ts";
import { dropped } from "./picking.ts";
import { type Recognised, recogniseFiles, recogniseText } from "./recognise.ts";
import { GameView } from "./views/game.ts";
import { home } from "./views/home.ts";

const main = document.querySelector("main") as HTMLElement;
const navigation = document.querySelector("header nav") as HTMLElement;
const complaint = document.querySelector("#complaint") as HTMLElement;
let view: GameView | undefined;

function show(name: string | undefined): GameView | undefined {
  const game = name ? findGame(name) : undefined;
  if (game && view?.game === game) return view;
  view?.close();
  view = game && new GameView(game);
  const links = GAMES.map((other) =>
    h("a", { href: `#${other.name}`, ariaCurrent: other === game ? "page" : null }, other.title),
  );
  fill(navigation, ...(game ? links : []));
  fill(main, view?.element ?? home({ takeFiles, takeText }));
  document.title = game ? `${game.title} · sametick` : "sametick";
  navigation.querySelector("[aria-current]")?.scrollIntoView({ inline: "center" });
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  return view;
}

async function orComplain(work: () => Promise<void>): Promise<void> {
  fill(complaint);
  try {
    await work();
  } catch (error) {
    if (!main.hasChildNodes()) show(undefined);
    fill(complaint, h("p", { className: "refusal" }, messageOf(error)));
    complaint.scrollIntoView({ block: "nearest" });
  }
}

function followAddress(): Promise<void> {
  const place = readPlace(location.hash);
  return orComplain(async () => show(place.game)?.follow(place));
}

/** The first arrival picks the game. */
async function take(arrivals: Recognised[]): Promise<void> {
  const game = arrivals[0]?.kind.game;
  if (!game) return;
  await show(game)?.take(arrivals.filter(({ kind }) => kind.game === game));
  const others = new Set(arrivals.map(({ kind }) => kind.game).filter((other) => other !== game));
  if (others.size > 0) {
    throw new Error(`One game at a time: the files for ${[...others].join(", ")} were left out.`);
  }
}

function takeFiles(files: Promise<Attachment[]>): Promise<void> {
  return orComplain(async () => take(await recogniseFiles(await files)));
}

function takeText(text: string): Promise<void> {
  return orComplain(async () => take([await recogniseText(text)]));
}

function takeTransfer(event: Event, transfer: DataTransfer | null): void {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
  if (transfer?.types.includes("Files")) takeFiles(dropped(transfer));
  else if (!isTyping && transfer?.getData("text").trim()) takeText(transfer.getData("text"));
  else return;
  event.preventDefault();
}

addEventListener("popstate", followAddress);
addEventListener("paste", (event) => takeTransfer(event, (event as ClipboardEvent).clipboardData));
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) document.body.classList.remove("dropping");
});
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  takeTransfer(event, event.dataTransfer);
});
followAddress();
