/** Mindustry's player, on the example: four smelters that one belt of coal cannot feed. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { copied, enter, json, open, pageTest, paste, refusal, settled, visit } from "./browser.ts";

/** A minute's run, which an unoptimised module makes quickly. */
const EXAMPLE = "#mindustry/throughput?schematic.example=&ticks=3600";

const picture = (page: Page) =>
  page.locator("#layout").evaluate((it: HTMLCanvasElement) => it.toDataURL());
const explanation = async (page: Page) => (await page.locator(".explanation").textContent()) ?? "";
const silicon = async (page: Page) => Number(await page.locator(".products b").textContent());

async function pictureAfter(page: Page, change: () => Promise<unknown>) {
  const before = await picture(page);
  await change();
  for (let tries = 0; tries < 600; tries++) {
    const now = await picture(page);
    if (now !== before) return now;
    await page.waitForTimeout(100);
  }
  assert.fail("the picture does not change");
}

/** Where a tile is on the screen. The example covers (2, 3) to (16, 10), with a margin of 0.75. */
async function middleOf(page: Page, x: number, y: number): Promise<[number, number]> {
  await page.locator("#layout").scrollIntoViewIfNeeded();
  const box = await page.locator("#layout").boundingBox();
  assert.ok(box);
  const scale = Math.min(box.width / 16.5, box.height / 9.5);
  return [box.x + box.width / 2 + (x - 9) * scale, box.y + box.height / 2 - (y - 6.5) * scale];
}

const click = async (page: Page, x: number, y: number) =>
  page.mouse.click(...(await middleOf(page, x, y)));

pageTest(
  "items move, and the run can be paused and scrubbed",
  async (page) => {
    await open(page, EXAMPLE);
    await pictureAfter(page, () => page.getByText("0:31 /").waitFor());
    await pictureAfter(page, async () => {});
    await page.getByRole("button", { name: "Pause" }).click();
    const scrub = (tick: number) =>
      pictureAfter(page, () => page.getByLabel("Time").fill(`${tick}`));
    await scrub(0);
    await page.waitForTimeout(1000);
    const late = await scrub(3000);
    await page.getByText("0:50 / 1:00").waitFor();
    await page.waitForTimeout(300);
    assert.equal(await picture(page), late);
    await scrub(100);
    assert.equal(await scrub(3000), late);
  },
  { reducedMotion: "no-preference" },
);

pageTest("pointing explains, a change is answered, and the design copies back", async (page) => {
  await open(page, EXAMPLE);
  const before = await silicon(page);
  await page.mouse.move(...(await middleOf(page, 13, 5)));
  assert.match(await explanation(page), /silicon-smelter at \(13, 5\).*coal/s);

  await click(page, 3, 8);
  await enter(page, "Change all to", "titanium-conveyor");
  const after = await silicon(page);
  assert.ok(before < 5.2 && after > 5.8, `${before} became ${after}`);
  assert.equal(after, Number((await json(page)).products[0].settled_per_second.toFixed(2)));

  const [text, link] = [await copied(page, "Copy for the game"), await copied(page, "Copy link")];
  await page.getByRole("button", { name: "Undo" }).click();
  await settled(page);
  assert.equal(await silicon(page), before);
  await visit(async (other) => {
    await other.goto(link);
    await settled(other);
    assert.equal(await silicon(other), after);
    await paste(other, text);
    assert.ok(Math.abs((await silicon(other)) - after) < 0.1);
  });
});

pageTest("an outlet is dragged, and a source is moved by keyboard", async (page) => {
  const ends = async () =>
    (await json(page)).added.map((end: { at: number[] }) => `${end.at}`).sort();
  await open(page, EXAMPLE);
  await page.mouse.move(...(await middleOf(page, 16, 10)));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(page, 16, 6)), { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await ends(), ["16,6", "2,3", "2,8"]);
  assert.equal(await silicon(page), 0);
  await page.getByRole("button", { name: "Feed anew" }).click();
  assert.deepEqual(await ends(), ["16,10", "2,3", "2,8"]);

  await click(page, 2, 8);
  for (const key of ["m", "ArrowUp", "ArrowRight", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  assert.deepEqual(await ends(), ["16,10", "2,3", "4,9"]);
});

pageTest(
  "buildings are placed, turned and removed, and a refused edit changes nothing",
  async (page) => {
    const building = async (at: string) =>
      (await json(page)).buildings.find((it: { at: number[] }) => `${it.at}` === at);
    await open(page, EXAMPLE);
    await click(page, 15, 7);
    await enter(page, "Build", "conveyor");
    await page.getByRole("button", { name: "Rotate" }).click();
    assert.equal((await building("15,7")).rot, 3);
    await page.getByRole("button", { name: "Remove", exact: true }).click();
    assert.equal(await building("15,7"), undefined);
    assert.ok(page.url().endsWith(EXAMPLE), page.url());

    const before = await silicon(page);
    await click(page, 5, 8);
    await enter(page, "Change to", "vault");
    assert.match(await refusal(page), /in the way/);
    assert.equal(await silicon(page), before);
    assert.ok(page.url().endsWith(EXAMPLE), page.url());
  },
);

pageTest("a suggestion makes what it promised", async (page) => {
  await open(page, EXAMPLE);
  const before = await silicon(page);
  await page.getByRole("button", { name: "Suggest" }).click();
  const promised = Number.parseFloat(
    (await page.locator(".suggestion b").first().textContent()) ?? "",
  );
  await page.getByRole("button", { name: "Apply" }).first().click();
  await settled(page);
  assert.ok(promised > before);
  assert.ok(Math.abs((await silicon(page)) - promised) < 0.1);
});
