// Makes the manual's pictures from real pages: `npm run pictures`.

import { mkdirSync } from "node:fs";
import { join } from "node:path";

import { ROOT, browser, mazesim, visit } from "./support.js";

const folder = join(ROOT, "docs/images");
mkdirSync(folder, { recursive: true });
const viewport = { width: 1040, height: 860 };

/**
 * Saves a page from its top to just below an element.
 * @type {(page: import("./support.js").Page, last: string, name: string) => Promise<void>}
 */
async function save(page, last, name) {
  const bottom = await page
    .locator(last)
    .evaluate((element) => element.getBoundingClientRect().bottom + scrollY);
  const clip = { x: 0, y: 0, width: viewport.width, height: Math.round(bottom + 13) };
  await page.screenshot({ path: join(folder, name), fullPage: true, clip });
}

mazesim("run standard --bot people --bot astar --html report.html");
await visit("report.html", (page) => save(page, ".hits", "report.png"), { viewport });

mazesim("replay standard --difficulty hard --bot people --seed 3 --html replay.html");
await visit(
  "replay.html",
  async (page) => {
    await page.locator(".marks button").last().click();
    await page.locator(".player").press("ArrowLeft");
    await page.mouse.move(0, 0);
    await save(page, ".player", "replay.png");
  },
  { viewport },
);

mazesim("playtest standard --out playtest.html");
await visit(
  "playtest.html#difficulty=normal&seed=3",
  async (page) => {
    await page.getByText("Play seed 3").click();
    for (const key of ["d", "s", "d", "s", "d"]) await page.keyboard.press(key, { delay: 550 });
    await page.screenshot({ path: join(folder, "playtest.png") });
  },
  { viewport: { width: viewport.width, height: 740 } },
);
await browser.close();
