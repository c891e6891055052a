/** What holds for every game. The games come from the repository, so none can be forgotten. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { Instance } from "../src/engine/instance.ts";
import type { GameSpec } from "../src/engine/protocol.ts";
import { offered } from "../src/limits.ts";
import { KINDS } from "../src/recognise.ts";
import { DIST } from "../tools/paths.ts";
import { answer, choose, json, open, pageTest, ROOT } from "./browser.ts";

async function describe(game: string) {
  const name = readdirSync(DIST).find((file) => file.startsWith(`${game}-`));
  assert.ok(name, `${game} has a module`);
  const instance = await Instance.of(await WebAssembly.compile(readFileSync(join(DIST, name))));
  let described: unknown;
  instance.serve({ op: "describe" }, [], (message) => {
    if ("reply" in message) described = message.reply;
  });
  return described as GameSpec & { sims: { name: string }[] };
}

/** For each sim, the largest trace below a size that an unoptimised module replays at once. */
function traces(game: string) {
  const folder = join(ROOT, "traces", game);
  const paths = readdirSync(folder)
    .filter((name) => /\.jsonl(\.gz)?$/.test(name))
    .map((name) => join(folder, name));
  const bySim = new Map<string, string>();
  for (const path of paths.sort((a, b) => statSync(a).size - statSync(b).size)) {
    const bytes = path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path);
    const { sim } = JSON.parse(bytes.subarray(0, bytes.indexOf("\n")).toString());
    if (!bySim.has(sim) || bytes.length < 100_000) bySim.set(sim, path);
  }
  return bySim;
}

const folders = readdirSync(join(ROOT, "traces"), { withFileTypes: true }).filter((it) =>
  it.isDirectory(),
);
// All at once, since the browser closes as soon as no test is waiting.
const games = await Promise.all(folders.map((folder) => describe(folder.name)));

for (const game of games) {
  const { name } = game;

  pageTest(
    `${name}: one click loads its module alone, and each example is answered`,
    async (page) => {
      const modules: string[] = [];
      page.on(
        "request",
        (request) => request.url().endsWith(".wasm") && modules.push(request.url()),
      );
      await open(page, "");
      assert.equal(modules.length, 0);
      await page.locator(`.cards h3 a[href="#${name}"]`).click();
      await answer(page);
      for (const question of offered(game).questions) {
        await page.locator(`#tab-${question.name}`).click();
        await page.getByRole("heading", { name: question.about }).waitFor();
        assert.match(await answer(page), /\d/, question.name);
        assert.equal(typeof (await json(page)), "object");
      }
      assert.equal(modules.length, 1);
      assert.match(modules[0] ?? "", new RegExp(`/${name}-`));
    },
  );

  pageTest(`${name}: a trace of every sim passes under WebAssembly`, async (page) => {
    await choose(page, [...traces(name).values()]);
    const { files } = await json(page);
    const verdicts = files.map((file: Record<string, string>) => `${file.sim} ${file.status}`);
    assert.deepEqual(verdicts.sort(), game.sims.map((sim) => `${sim.name} passed`).sort());
  });

  test(`${name}: each kind of file goes to a field that takes it`, () => {
    for (const kind of KINDS.filter((kind) => kind.game === name)) {
      for (const [question, field] of Object.entries(kind.fields)) {
        const fields = game.questions.find((it) => it.name === question)?.fields;
        const type = fields?.find((it) => it.name === field)?.type;
        assert.ok(
          type === "input" || type === (kind.holds ? "dir" : "file"),
          `${question} ${field}`,
        );
      }
    }
  });
}
