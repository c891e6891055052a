/** Builds the page into `dist`. `--quick` skips most optimising, and names choose some games. */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { Instance } from "../src/engine/instance.ts";
import type { GameSpec } from "../src/engine/protocol.ts";
import type { Listing } from "../src/games.ts";
import { offered } from "../src/limits.ts";
import { DIST, WEB } from "./paths.ts";

const TARGET = "wasm32-unknown-unknown";
/** The readers' limits on nesting assume a main thread's stack. */
const RUST_FLAGS = ["-Ctarget-feature=+simd128", `-Clink-arg=-zstack-size=${8 << 20}`];

/** Compiles the games' modules, and returns the folder that holds them. */
function compile(games: string[], isQuick: boolean): string {
  const flags = [
    ...["--package", "sametick-web", "--features", "modules", "--target", TARGET],
    ...["--profile", isQuick ? "dev" : "web"],
    ...["--config", `target.${TARGET}.rustflags=${JSON.stringify(RUST_FLAGS)}`],
    ...games.flatMap((game) => ["--bin", game]),
  ];
  execFileSync("cargo", ["build", ...flags], { cwd: WEB, stdio: "inherit" });
  const metadata = execFileSync("cargo", ["metadata", "--format-version=1", "--no-deps"], {
    cwd: WEB,
    encoding: "utf8",
  });
  return join(JSON.parse(metadata).target_directory, TARGET, isQuick ? "debug" : "web");
}

/** Copies a module under a name that changes with it, and asks it what it is. */
async function publish(path: string): Promise<Listing> {
  const bytes = readFileSync(path);
  let described: GameSpec | undefined;
  const instance = await Instance.of(await WebAssembly.compile(bytes));
  instance.serve({ op: "describe" }, [], (message) => {
    if ("reply" in message) described = message.reply as GameSpec;
  });
  if (!described) throw new Error(`${path} does not describe itself`);
  const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 8);
  const file = `${described.name}-${hash}.wasm`;
  writeFileSync(join(DIST, file), bytes);
  const [title = "", about = ""] = described.about.split(/: (.*)/);
  const questions = offered(described).questions.map(({ name, about }) => ({ name, about }));
  const [size, gzipped] = [bytes.length, gzipSync(bytes).length];
  return { name: described.name, title, about, questions, file, size, gzipped };
}

function bundle(games: Listing[]): void {
  buildSync({
    absWorkingDir: WEB,
    entryPoints: { main: "src/main.ts", worker: "src/engine/worker.ts", style: "src/style.css" },
    define: { LISTINGS: JSON.stringify(games) },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    outdir: DIST,
  });
  for (const file of ["index.html", "icon.svg"]) {
    copyFileSync(join(WEB, "src", file), join(DIST, file));
  }
}

function printSizes(): void {
  const kilobytes = (bytes: Buffer): string => `${Math.ceil(bytes.length / 1000)}`.padStart(8);
  console.log(`${"file".padEnd(28)}      kB gzipped`);
  for (const file of readdirSync(DIST)) {
    const bytes = readFileSync(join(DIST, file));
    console.log(file.padEnd(28) + kilobytes(bytes) + kilobytes(gzipSync(bytes)));
  }
}

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean", default: false } },
  allowPositionals: true,
});
const all = readdirSync(join(WEB, "engine/src/bin")).map((file) => basename(file, ".rs"));
const games = positionals.length > 0 ? positionals : all;
const modules = compile(games, values.quick);
rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST);
bundle(await Promise.all(games.map((game) => publish(join(modules, `${game}.wasm`)))));
printSizes();
