/** Users' files and folders, good and bad. */

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { gzipSync } from "node:zlib";
import {
  answer,
  choose,
  drop,
  enter,
  file,
  json,
  open,
  pageTest,
  paste,
  ROOT,
  refusal,
} from "./browser.ts";

const scratch = mkdtempSync(join(tmpdir(), "sametick-web-"));
after(() => rmSync(scratch, { recursive: true }));

const read = (path: string) => readFileSync(join(ROOT, path));
const SCHEMATIC = read("golden/mindustry/silicon.msch");

pageTest("a file's content picks its game and question, whatever its name", async (page) => {
  const kinds: [Buffer, string][] = [
    [SCHEMATIC, "mindustry/throughput"],
    [read("sims/mindustry/examples/primes.mlog"), "mindustry/logic"],
    [read("golden/freeciv/two-rivers.sav.xz"), "freeciv/save"],
    [gzipSync(read("sims/freeciv/scenarios/two-rivers.sav")), "freeciv/save"],
    [gzipSync(read("sims/wesnoth/scenarios/skirmish.save")), "wesnoth/save"],
    [read("sims/openttd/data/example.sav"), "openttd/save"],
    [read("sims/openttd/data/example.cfg"), "openttd/settings"],
    [read("sims/openttd/data/example-route.toml"), "openttd/route"],
    [read("sims/darklands/examples/duel.toml"), "darklands/duel"],
    [read("sims/darklands/examples/hall.toml"), "darklands/battlefield"],
    [read("traces/nethack/turns-tiny.jsonl"), "nethack/verify"],
  ];
  for (const [content, question] of kinds) {
    await choose(page, file("mine", content));
    await answer(page);
    assert.match(page.url(), new RegExp(`#${question}\\?`));
  }
});

pageTest("schematics that arrive together are compared", async (page) => {
  const press =
    "bXNjaAF42mNgYWBiZGDJS8xNZWANKEotLmZi4EjOzytLrcwvYuBLL0osyMgsSdUtAEkxMDAwM0AAIxCCAVgAADM1DQI=";
  await choose(page, [file("smelters.msch", SCHEMATIC), file("press.txt", press)]);
  assert.match(await answer(page), /silicon.*graphite|graphite.*silicon/s);
  assert.match(page.url(), /#mindustry\/compare\?/);
});

pageTest("pasted text is answered without another key", async (page) => {
  await paste(page, `${SCHEMATIC.toString("base64")}\r\n`);
  assert.equal((await json(page)).products[0].name, "silicon");
});

pageTest("a dropped add-on is read, searched and carried to other questions", async (page) => {
  await open(page, "");
  await drop(page, join(ROOT, "golden/wesnoth/Moths"));
  const [unit] = Object.keys((await json(page)).types);
  assert.match(unit ?? "", /Moth/);
  await page.locator("#tab-fight").click();
  await page.getByText("Still needed: Units.").waitFor();
  await page.locator("#field-units").focus();
  await page.locator(`#field-units-names option[value="${unit}"]`).waitFor({ state: "attached" });
  await enter(page, "Units", unit ?? "");
  await enter(page, "Units 2", "Spearman");
  assert.match(await answer(page), /Moth.*Spearman/s);
});

pageTest("files that are dropped one after another make one question", async (page) => {
  await open(page, "");
  await drop(page, join(ROOT, "sims/endless-sky/galaxy/pilot.txt"));
  await page.getByText("Still needed: Planet, Game data.").waitFor();
  await drop(page, join(ROOT, "sims/endless-sky/galaxy/data"));
  await enter(page, "Planet", "Lantern");
  const mine = await json(page);
  await open(page, "#endless-sky/offers");
  assert.deepEqual(mine, await json(page));
});

pageTest("of a folder, only the files that the game asks for are read", async (page) => {
  const addon = join(scratch, "Moths");
  cpSync(join(ROOT, "golden/wesnoth/Moths"), addon, { recursive: true });
  // It is sparse, and more than a module's memory could hold.
  writeFileSync(join(addon, "music.ogg"), "");
  truncateSync(join(addon, "music.ogg"), 5 * 2 ** 30);
  await choose(page, addon, "folder");
  assert.match(await answer(page), /Moth/);
});

pageTest("a bad file gets the command's message, and the page goes on", async (page) => {
  await choose(page, file("cut.msch", SCHEMATIC.subarray(0, 40)));
  assert.match(await refusal(page), /^error: cut\.msch: /);
  await page.getByRole("button", { name: "Example" }).click();
  assert.match(await answer(page), /silicon/);

  await choose(page, file("notes.txt", "dear diary"));
  assert.match(await refusal(page), /^notes\.txt: not a kind of file that this page recognises/);
  await choose(page, file("big.toml", `[[fighters]]${" ".repeat(1 << 20)}`));
  assert.equal(await refusal(page), "error: big.toml: larger than the limit of 1 MiB");
});

pageTest("a trace that differs shows where", async (page) => {
  const lines = read("traces/nethack/turns-tiny.jsonl").toString().split("\n");
  const wrong = lines.findIndex((line) => line.includes('"draws":[['));
  lines[wrong] = lines[wrong]?.replace('"draws":[[', '"draws":[[9') ?? "";
  await choose(page, file("clone.jsonl", lines.join("\n")));
  assert.match(
    await answer(page),
    new RegExp(`diverged: clone.jsonl.*\n.*line ${wrong + 1}.*wrong bound`),
  );
});

pageTest("Widelands says that add-ons need the command", async (page) => {
  await choose(page, join(ROOT, "golden/widelands/sourdough.wad"), "folder");
  assert.match(await refusal(page), /lua/i);
  await page.locator("#tab-site").click();
  assert.match(await answer(page), /barbarians_bakery/);
  await page.getByText("uses the definitions that ship with the game").waitFor();
});

pageTest("users' text stays text", async (page) => {
  const markup = "<img src=x class=injected>";
  const duel = read("sims/darklands/examples/duel.toml")
    .toString()
    .replace(/^name = ".*"/m, `name = "${markup}"`);
  await choose(page, file(markup, duel));
  await page.locator(".report").getByText(markup).first().waitFor();
  assert.equal(await page.locator(".injected").count(), 0);
  assert.ok((await answer(page)).includes(markup));
  assert.equal(await page.locator(".injected").count(), 0);
  for (const hash of [
    `#nethack/speed?monsters=${markup}`,
    `#nethack/speed?monsters=fox&${markup.replaceAll("=", "%3D")}=1`,
  ]) {
    await open(page, hash);
    assert.ok((await refusal(page)).includes(markup));
    assert.equal(await page.locator(".injected").count(), 0);
  }
});
