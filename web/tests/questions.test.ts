/** Forms, links and long work. */

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  answer,
  choose,
  copied,
  enter,
  file,
  json,
  open,
  pageTest,
  ROOT,
  refusal,
  settled,
  visit,
} from "./browser.ts";

const SAVE = readFileSync(join(ROOT, "sims/freeciv/scenarios/two-rivers.sav"));

pageTest(
  "a form is used by keyboard, and its link gives another visitor the answer",
  async (page) => {
    await open(page, "");
    while (!(await page.locator('a[href="#nethack"]:focus').count()))
      await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await settled(page);
    while (!(await page.locator("#field-monsters-1:focus").count()))
      await page.keyboard.press("Tab");
    await page
      .locator('#field-monsters-names option[value="air elemental"]')
      .waitFor({ state: "attached" });
    await page.keyboard.type("air elemental");
    await page.keyboard.press("Enter");
    const mine = await answer(page);
    assert.match(mine, /soldier ant.*air elemental/s);

    const link = await copied(page, "Copy link");
    assert.match(
      link,
      /#nethack\/speed\?monsters=soldier\+ant&monsters=air\+elemental&burden=burdened$/,
    );
    await visit(async (other) => {
      await other.goto(link);
      assert.equal(await answer(other), mine);
    });
  },
);

pageTest("a link holds a small file", async (page) => {
  await choose(page, file("mine.sav", SAVE));
  await page.locator("#field-city").focus();
  await page.locator('#field-city-names option[value="Uruk"]').waitFor({ state: "attached" });
  await enter(page, "City", "Uruk");
  const [mine, link] = [await json(page), await copied(page, "Copy link")];
  await visit(async (other) => {
    await other.goto(link);
    assert.deepEqual(await json(other), mine);
    await open(other, new URL(link).hash.slice(0, 200));
    assert.match(await refusal(other), /may have been cut short/);
  });
});

pageTest(
  "a link names a file that it cannot hold, and answers nothing without it",
  async (page) => {
    const large = file("large.sav", `${SAVE}\n; ${randomBytes(150_000).toString("hex")}\n`);
    await choose(page, large);
    await enter(page, "City", "Uruk");
    const [mine, link] = [await json(page), await copied(page, "Copy link")];
    await page.getByText("A link is too small for large.sav").waitFor();
    await page.getByRole("link", { name: "sametick" }).click();
    await page.goBack();
    assert.deepEqual(await json(page), mine);
    await visit(async (other) => {
      await other.goto(link);
      await other.getByText("This link could not hold large.sav").waitFor();
      const dialog = other.waitForEvent("filechooser");
      await other.locator("#field-file-file").click();
      await (await dialog).setFiles(large);
      await other.locator(".answer:not([hidden])").waitFor();
      assert.deepEqual(await json(other), mine);
    });
  },
);

pageTest("a wrong link or value is refused by name", async (page) => {
  await open(page, "#tetris");
  assert.match(await refusal(page), /no game called “tetris”/);
  await open(page, "#nethack/sped");
  assert.match(await refusal(page), /no question “sped”. It has speed/);
  await open(page, "#nethack/speed?monsters=fox&turns=soon");
  assert.match(await refusal(page), /^error: --turns: expected a whole number/);
  assert.equal(await page.locator(".blamed input").inputValue(), "soon");
  await enter(page, "Turns", "5");
  assert.match(await answer(page), /fox/);
});

pageTest("a seed of 64 bits is not rounded", async (page) => {
  await open(page, "#nethack/corridors?rooms=3,3,7,5+14,8,18,10&seed=18446744073709551615");
  assert.match(await answer(page, "JSON"), /18446744073709551615/);
});

pageTest("a file is edited in the form, and an output is saved", async (page) => {
  await open(page, "#darklands/duel");
  await page.getByText("Edit", { exact: true }).click();
  const editor = page.locator(".chip textarea");
  await editor.fill((await editor.inputValue()).replace(/^name = ".*"/m, 'name = "Hildegard"'));
  await editor.blur();
  assert.match(await answer(page), /Hildegard/);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save HTML" }).click();
  assert.match(readFileSync(await (await download).path(), "utf8"), /^<!DOCTYPE html>.*Hildegard/s);
});

pageTest("long work shows its progress and can be cancelled", async (page) => {
  await page.goto(
    "/#mindustry/throughput?schematic.example=&ticks=600&orders=100000&max_work=1e12",
  );
  await page.waitForFunction(
    () => (document.querySelector<HTMLProgressElement>(".working progress")?.value ?? 0) > 1,
  );
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("Cancelled.").waitFor();
  await page.getByText("More options").click();
  await enter(page, "Max work", "10");
  assert.match(await refusal(page), /the limit is 10\nhelp: /);
  await page.getByRole("button", { name: "Example" }).click();
  assert.match(await answer(page), /silicon/);
});

pageTest(
  "at a phone's width in the dark, nothing sticks out and the page is dark",
  async (page) => {
    for (const hash of ["", "#mindustry", "#wesnoth/matrix", "#openttd/save", "#widelands/chain"]) {
      await open(page, hash);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, hash);
    }
    const colours = await page.evaluate(() => [
      getComputedStyle(document.body).backgroundColor,
      getComputedStyle(document.querySelector(".report") as Element).color,
    ]);
    const [background = 0, ink = 0] = colours.map((colour) => Number(/\d+/.exec(colour)));
    assert.ok(background < 50 && ink > 200, String(colours));
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark", isMobile: true, hasTouch: true },
);
