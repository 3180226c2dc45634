// The reports of `explain`: their pictures, and the games that open from them.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { DESKTOP, PHONE, assertAccessible, assertShows, browser, mazesim, now } from "./support.js";
import { read, readCsv, rows, text, visit, write } from "./support.js";

after(() => browser.close());

const LOOKS = [
  { viewport: PHONE, colorScheme: "dark" },
  { viewport: DESKTOP, colorScheme: "light" },
];

/** The number of colours on each picture. */
const colours = (page) =>
  page.locator(".picture canvas").evaluateAll((all) =>
    all.map((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    }),
  );

async function assertWellMade(page, pictures) {
  const drawn = await colours(page);
  assert(drawn.length >= pictures && drawn.every((count) => count > 20), String(drawn));
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await assertAccessible(page);
}

test("a level's report has its pictures, the summary's figures, and games of each way", async () => {
  mazesim(
    "explain classic -d normal --seed 7 -b astar -n 500 --target 45% --summary npcs.csv --html why.html",
  );
  const [worst] = readCsv("npcs.csv").toSorted((a, b) => b.hit_share - a.hit_share);
  const check = async (page) => {
    await assertWellMade(page, 3);
    const [first] = await rows(page, "NPCs");
    const figures = [worst.npc, worst.col, worst.row, 100 * worst.hit_share, 100 * worst.win_rate_without];
    assertShows(first.slice(0, 4).join(" "), figures);
    assert.match(
      await text(page, ".watch .command code"),
      /^mazesim replay classic .* --seed 7 --reroll \d+$/,
    );
    await page.locator("figure", { hasText: "Way 1" }).getByRole("button", { name: "A loss" }).click();
    assert.match(await text(page, ".watch .note"), /^Way 1: .* · A loss$/);
    await page.locator(".player").press("End");
    assert.match(await text(page, ".verdict"), /^Loss/);
  };
  for (const look of LOOKS) await visit("why.html", check, look);
});

test("a trace's report opens its game shortly before a hit, and shows names as text", async () => {
  mazesim("replay classic -d hard -b astar --seed 3 --trace game.jsonl");
  write("<img>.jsonl", read("game.jsonl"));
  mazesim("explain <img>.jsonl --summary hits.csv --html hits.html");
  const hits = readCsv("hits.csv");
  const check = async (page) => {
    await assertWellMade(page, 1);
    assert.deepEqual(
      [await page.locator("figure").count(), await page.locator("img").count()],
      [hits.length, 0],
    );
    assert.equal(await now(page), Math.max(0, (hits[0].last_chance_ms || hits[0].time_ms) - 1000));
  };
  for (const look of LOOKS) await visit("hits.html", check, look);
});
