// What must hold for each kind of page, even when its names are hostile.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  DESKTOP,
  IS_FIREFOX,
  PHONE,
  assertAccessible,
  browser,
  mazesim,
  read,
  settle,
  visit,
  write,
} from "./support.js";

after(() => browser.close());

const NAME = `</script><img src=x onerror=alert(1)>"'<!-- 困难\u0007\u202e`;
const SHOWN = String.raw`</script><img src=x onerror=alert(1)>"'<!-- 困难\u{7}\u{202e}`;
const SCENARIO = "<b>&amp;迷宫.toml";
write(
  SCENARIO,
  `[difficulty.${JSON.stringify(NAME)}]\ntarget_win_rate = 0.5\n[difficulty.plain]\nnpc.count = 30`,
);

const COMMANDS = {
  replay: "--seed 1",
  run: "-n 200",
  bench: "-n 20 -b wall-left",
  sweep: "-n 50 --vary npc.sight=1..4 --vary rules.contact=cell,touch",
  seeds: "-n 60 --rerolls 20",
  compare: "-n 200 --change npc.sight=3",
  tune: "--vary npc.count --tolerance 8 --unordered",
};

for (const [command, flags] of Object.entries(COMMANDS)) {
  test(`${command}: shows names as text, fits any screen, and is accessible`, async () => {
    mazesim(`${command} ${SCENARIO} -b astar ${flags} --html page.html`);
    assert.doesNotMatch(read("page.html"), /(?![\n])\p{Cc}|\u202e/u);
    for (const [viewport, colorScheme] of [
      [PHONE, "dark"],
      [DESKTOP, "light"],
    ]) {
      const check = async (page) => {
        const isDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
        assert.equal(isDark, colorScheme === "dark");
        const words = await page.locator("body").innerText();
        assert(words.includes(SHOWN) && words.includes("<b>&amp;迷宫"), words);
        assert.deepEqual([await page.locator("img").count(), await page.locator("script").count()], [0, 2]);
        assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
        // A comparison shows two boards side by side, where there is room.
        const boards = await page.locator(".board").all();
        const boxes = await Promise.all(boards.slice(0, 2).map((board) => board.boundingBox()));
        const [left, right] = [boxes.map((box) => box.x), boxes.map((box) => box.x + box.width)];
        assert(Math.max(...right) - Math.min(...left) > 0.6 * viewport.width);
        assert(Math.max(...right) < viewport.width);
        await page.locator(".player").first().press("End");
        await assertAccessible(page);
      };
      await visit("page.html", check, { viewport, colorScheme });
    }
  });
}

test("the check of accessibility notices text that is faint in only one colour scheme", async () => {
  write(
    "faint.html",
    '<!doctype html><html lang="en"><title>Faint</title><meta name="color-scheme" content="light dark"><p style="color:#333;background:Canvas">Words',
  );
  await visit("faint.html", assertAccessible);
  await assert.rejects(visit("faint.html", assertAccessible, { colorScheme: "dark" }), /color-contrast/);
});

test("the watch on pages notices a console error and a request", async () => {
  write("noisy.html", "<script>console.error('heard')</script>");
  await assert.rejects(visit("noisy.html", settle), /console: heard/);
  // Firefox reports no request for a local file.
  if (IS_FIREFOX) return;
  write("needy.html", '<img src="other.png">');
  await assert.rejects(visit("needy.html", settle), /request: .*other\.png/);
});
