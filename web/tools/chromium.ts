import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** Starts the installed browser, without a window. */
export function startChromium(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("`chromium` is not on PATH, and CHROMIUM names no other");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
