// The report of `seeds`: its histogram, its boards, and the way from a board to its games.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { browser, mazesim, readCsv, visit } from "./support.js";

after(() => browser.close());

test("the histogram has the ratings, and a board opens games that its command plays", async () => {
  mazesim("seeds classic -b astar -n 60 --rerolls 40 --csv layouts.csv --html seeds.html");
  const easy = readCsv("layouts.csv").filter((row) => row.difficulty === "easy");
  await visit("seeds.html", async (page) => {
    await page.locator("#layouts select").selectOption("easy");
    await page.locator(".ratings .plot").press("End");
    const top = easy.filter((row) => Number(row.win_rate) >= 0.95).length;
    assert.match(await page.locator(".ratings .readout").innerText(), new RegExp(`100.0%: ${top} layout`));

    const boards = page.locator(".thumbnails button:visible");
    assert.equal(await boards.count(), 3);
    const [, seed] = (await boards.first().innerText()).match(/seed (\d+) on easy/);
    const least = Math.min(...easy.map((row) => Number(row.win_rate)));
    assert.equal(Number(easy[seed].win_rate), least);

    await boards.first().click();
    const command = await page.locator("#closeup .command code").innerText();
    assert.match(command, new RegExp(`--difficulty easy .* --seed ${seed} --reroll \\d+`));
    const [, ending] = (await page.locator("[aria-pressed=true]").innerText()).match(/· (.* s) ·/);
    assert(mazesim(command.replace("mazesim ", "")).includes(ending));
  });
});
