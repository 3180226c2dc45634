// How the pages and the engine tell kinds of NPC apart.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { loadEngine } from "../../web/mazesim.js";
import {
  PHONE,
  ROOT,
  assertAccessible,
  assertShows,
  browser,
  download,
  mazesim,
  readCsv,
  readTrace,
  rows,
  text,
  visit,
  write,
} from "./support.js";

after(() => browser.close());

const WIDTH = 12;
const LEVEL = "S...........\n............\n............\n............\n...........G\n";
const KINDS = `
npc.leash = 0
npc.sight = 0
npc.kind.owl = { at = [[9, 1]], sight = 1, chase_ms = 400 }
npc.kind.guard = { at = [[3, 0]], patrol = [[0, 0], [0, 4]], periods = [200] }
[difficulty.both]
[difficulty.more]
npc.kind.ant.count = 6
npc.kind.owl.count = 4
rules.contact = "touch"
`;
write("yard.txt", LEVEL);
write("yard.toml", `board.file = "yard.txt"${KINDS}`);

/** A cell of the board: the colour of each pixel. */
const pixelsOf = (page, [col, row]) =>
  page.locator(".board").evaluate(
    (canvas, [width, col, row]) => {
      const side = (canvas.width - 6) / width;
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(3 + col * side, 3 + row * side, side, side);
      return Array.from({ length: data.length / 4 }, (_, at) => [...data.slice(4 * at, 4 * at + 3)]);
    },
    [WIDTH, col, row],
  );
const isBare = async (page, cell) => new Set((await pixelsOf(page, cell)).map(String)).size === 1;
const legend = (page) => page.locator(".cast > span").allInnerTexts();
const swatch = (page, name) =>
  page
    .locator(".cast > span", { hasText: new RegExp(`^${name}`) })
    .first()
    .locator("svg")
    .evaluate((svg) => svg.outerHTML);

test("a replay names the kinds, and draws each one's own sight and its patrol", async () => {
  mazesim("replay yard.toml -b idle --set rules.time_limit_ms=2000 --html replay.html");
  await visit("replay.html", async (page) => {
    assert.deepEqual(await legend(page), [
      "guard ×1, sight 0, walk 200 ms, chase 200 ms",
      "owl ×1, sight 1, walk 600 ms, chase 400 ms",
      "patrol of guard",
    ]);
    const shading = async () =>
      Promise.all(
        [
          [8, 2],
          [7, 2],
          [4, 1],
        ].map(async (cell) => String((await pixelsOf(page, cell)).at(500))),
      );
    const shaded = await shading();
    await page.getByLabel("NPCs’ sight").uncheck();
    assert.deepEqual(
      (await shading()).map((colour, at) => colour !== shaded[at]),
      [true, false, false],
    );
    assert(!(await isBare(page, [0, 2])));
    await page.getByLabel("Patrols").uncheck();
    assert(await isBare(page, [0, 2]));
    await page.keyboard.press("]");
    assert.equal(await text(page, ".culprits"), "hit by NPC 0 (guard)");
  });
});

test("without colour, more kinds than there are shapes all differ", async () => {
  const cells = Array.from({ length: 20 }, (_, index) => [1 + (index % 10), 1 + Math.floor(index / 10)]);
  const kinds = cells.map((cell, index) => `npc.kind.k${index}.at = [[${cell}]]`);
  write("zoo.toml", ['board.file = "yard.txt"', "npc.sight = 0", ...kinds].join("\n"));
  mazesim("replay zoo.toml --html zoo.html");
  await visit("zoo.html", async (page) => {
    const masks = [];
    for (const cell of cells) masks.push((await pixelsOf(page, cell)).map(([r, g, b]) => r + g + b < 560));
    masks.forEach((mask, kind) =>
      masks.slice(0, kind).forEach((other, earlier) => {
        const differing = mask.filter((isDark, at) => isDark !== other[at]).length / mask.length;
        assert(differing > 0.01, `k${kind} and k${earlier} differ in ${differing} of a cell`);
      }),
    );
  });
});

test("a report's hits by kind are those of the file, and a kind keeps its look", async () => {
  mazesim("run yard.toml -b random -n 200 --html run.html --hits hits.csv");
  const hits = readCsv("hits.csv")
    .filter((hit) => hit.difficulty === "more")
    .map((hit) => hit.kinds.split(" "));
  assert(
    hits.some((kinds) => new Set(kinds).size > 1),
    "some hits are shared",
  );
  await visit("run.html", async (page) => {
    await page.getByLabel("Difficulty").selectOption("both");
    const owl = await swatch(page, "owl");
    await page.getByLabel("Difficulty").selectOption("more");
    assert.equal(await swatch(page, "owl"), owl);
    assert.notEqual(await swatch(page, "ant"), owl);
    const table = await rows(page, "This group’s hits by kind");
    assert.equal(table.length, 3);
    for (const [name, npcs, ...figures] of table) {
      const parts = hits.map((kinds) => kinds.filter((kind) => kind === name.trim()).length / kinds.length);
      const own = parts.reduce((sum, part) => sum + part);
      assertShows(figures.join(" "), [(100 * own) / hits.length, (100 * own) / npcs / 200]);
    }
  });
});

const LONG_NAME = "迷宫".repeat(20);
const COMMANDS = {
  bench: "-n 20 -b wall-left",
  sweep: "-n 50 --vary npc.kind.owl.sight=1..3",
  seeds: "-n 20 --rerolls 20",
  compare: "-n 200 --change npc.kind.owl.sight=3",
  explain: "-n 50",
};
for (const [command, flags] of Object.entries(COMMANDS)) {
  test(`${command}: names the kinds, fits a phone, and is accessible`, async () => {
    mazesim(
      `${command} yard.toml -d more -b astar --set npc.kind.${LONG_NAME}.count=1 ${flags} --html page.html`,
    );
    const check = async (page) => {
      const pictures = { seeds: "#layouts .cast", explain: ".exhibits .legend" }[command] ?? ".player .cast";
      assert.match(await text(page, pictures), new RegExp(`ant.*guard.*owl.*${LONG_NAME}.*patrol of guard`));
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await assertAccessible(page);
    };
    await visit("page.html", check, { viewport: PHONE, colorScheme: "dark" });
  });
}

test("the playtest page names the kinds, and saves games with them that `fit` reads", async () => {
  mazesim("playtest yard.toml --out playtest.html");
  await visit("playtest.html", async (page) => {
    await page.locator(".cast svg").first().waitFor();
    const owl = await swatch(page, "owl");
    assert(!(await isBare(page, [0, 2])));
    for (let game = 0; game < 2; game++) {
      await page.locator(".next button").click();
      await page.keyboard.down("ArrowRight");
      await page.waitForTimeout(1200);
      await page.keyboard.up("ArrowRight");
      await page.keyboard.press("Escape");
      if (await page.getByText("Give up").isVisible()) await page.getByText("Give up").click();
    }
    assert.equal(await swatch(page, "owl"), owl);
    assert.match((await legend(page))[0], /^ant ×6/);
    await assertAccessible(page);
    await page.getByLabel("Your name").fill("Ada");
    write("saved.jsonl", (await download(page, ".save")).text);
  });
  const [{ npcs }] = readTrace("saved.jsonl");
  assert.deepEqual(
    npcs.map(({ kind, sight, patrol }) => [kind, sight, patrol?.length]),
    [
      ["guard", 0, 2],
      ["owl", 1, undefined],
    ],
  );
  assert.match(mazesim("fit saved.jsonl"), /2 games/);
});

test("without hints, the playtest page gives away neither patrols nor values", async () => {
  mazesim("playtest yard.toml --no-hints --out bare.html");
  await visit("bare.html", async (page) => {
    await page.locator(".cast svg").first().waitFor();
    assert.deepEqual(await legend(page), ["guard", "owl"]);
    assert(await isBare(page, [0, 2]));
  });
});

test("the engine takes the settings of kinds, and tells who each NPC is", async () => {
  const engine = await loadEngine(readFileSync(join(ROOT, "web/mazesim.wasm")));
  const settings = {
    "board.grid": "S.N\n.#.\n..G",
    "npc.move_ms": 300,
    "npc.leash": 4,
    "npc.kind.Guard.at": [[0, 2]],
    "npc.kind.guard.patrol": [
      [0, 1],
      [1, 2],
    ],
    "npc.kind.guard.sight": 5,
  };
  const values = { moveMs: 300, chaseMs: 200 };
  const patrol = {
    waypoints: settings["npc.kind.guard.patrol"],
    cells: [
      [0, 1],
      [0, 2],
      [1, 2],
      [0, 2],
      [0, 1],
    ],
  };
  assert.deepEqual(engine.start({ settings }).roster, [
    { kind: null, sight: 2, ...values, leash: 4, patrol: null },
    { kind: "guard", sight: 5, ...values, leash: null, patrol },
  ]);
  assert.throws(
    () => engine.start({ settings: { ...settings, "npc.kind.guard.site": 1 } }),
    /unknown setting/,
  );
});
