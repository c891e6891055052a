/** The built page in a real browser. Every test also fails on an error or a request elsewhere. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { startChromium } from "../tools/chromium.ts";
import { WEB } from "../tools/paths.ts";
import { startServer } from "../tools/server.ts";

export const ROOT = join(WEB, "..");

const server = await startServer(0);
const browser = await startChromium();
after(() => Promise.all([browser.close(), server.stop()]));

export const ADDRESS = server.address;

/** Runs `body` as a new visitor, who shares nothing with any other. */
export async function visit(
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  const permissions = ["clipboard-read", "clipboard-write"];
  // A layout that plays keeps a core busy.
  const still = { reducedMotion: "reduce" } as const;
  const context = await browser.newContext({ permissions, baseURL: ADDRESS, ...still, ...options });
  context.setDefaultTimeout(120_000);
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  context.on("request", (request) => {
    const isOwn = request
      .url()
      .replace(/^blob:/, "")
      .startsWith(ADDRESS);
    if (!isOwn || request.method() !== "GET") faults.push(`asked for ${request.url()}`);
  });
  try {
    await body(await context.newPage());
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export function pageTest(
  name: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  test(name, () => visit(body, options));
}

/** Waits until nothing is being worked out, and there is an answer or a message. */
export async function settled(page: Page) {
  const busy = ".status > .working, p.waiting, [aria-busy=true]:not([hidden])";
  const done = ".answer:not([hidden]), .refusal, .status .note";
  await page.locator(`body:not(:has(${busy})):has(${done})`).waitFor();
}

export async function open(page: Page, hash: string) {
  await page.goto("about:blank");
  await page.goto(`/${hash}`);
  if (hash) await settled(page);
}

export async function refusal(page: Page) {
  await settled(page);
  return (await page.locator(".refusal").allTextContents()).join("\n");
}

export async function answer(page: Page, rendering: "Text" | "JSON" = "Text") {
  assert.equal(await refusal(page), "");
  await page.getByRole("button", { name: rendering, exact: true }).click();
  return (await page.locator(".answer > pre").textContent()) ?? "";
}

export async function json(page: Page) {
  return JSON.parse(await answer(page, "JSON"));
}

export type Files = Parameters<Page["setInputFiles"]>[1];

export function file(name: string, content: string | Buffer) {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

/** Gives files or a folder to the first screen. */
export async function choose(page: Page, files: Files, what: "file" | "folder" = "file") {
  await open(page, "");
  const dialog = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: `Choose a ${what}` }).click();
  await (await dialog).setFiles(files);
  await settled(page);
}

/** Drops what is at these paths, as from a file manager. */
export async function drop(page: Page, ...files: string[]) {
  const session = await page.context().newCDPSession(page);
  const address = page.url();
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 30, data });
  }
  await page.waitForURL((now) => now.href !== address);
  await settled(page);
}

export async function paste(page: Page, text: string) {
  await open(page, "");
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByRole("textbox").press("Control+V");
  await settled(page);
}

export async function copied(page: Page, label: string) {
  await page.getByRole("button", { name: label }).click();
  await page.getByRole("button", { name: "Copied" }).first().waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function enter(page: Page, label: string, text: string) {
  const box = page.locator("input").and(page.getByLabel(label, { exact: true }));
  await box.fill(text);
  await box.press("Enter");
  await settled(page);
}
