// The replay page, driven as a person would, and checked against the game's trace.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertShows, browser, mazesim, now, read, readTrace, seek, text, visit, write } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

after(() => browser.close());

mazesim("replay classic --set npc.count=40 --set player.hearts=6 --html field.html --trace field.jsonl");
const [start, ...events] = readTrace("field.jsonl");
const hits = events.filter(({ event }) => event === "hit");
const end = events.at(-1);

/** @type {(page: Page) => Promise<string>} */
const picture = (page) => page.locator(".board").evaluate((canvas) => canvas.toDataURL());

/**
 * Whether a cell of the default board has an NPC's colour, at the forehead of one.
 * @type {(page: Page, cells: number[][]) => Promise<boolean[]>}
 */
const haveNpcs = (page, cells) =>
  page.locator(".board").evaluate((canvas, cells) => {
    const side = (canvas.width - 6) / 30;
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", {
      willReadFrequently: true,
    });
    copy.drawImage(canvas, 0, 0);
    return cells.map(([col, row]) => {
      const [red, , blue] = copy.getImageData(3 + (col + 0.5) * side, 3 + (row + 0.35) * side, 1, 1).data;
      return red > 180 && blue < 50;
    });
  }, cells);

test("scrubbing to any tick shows what the trace says", () =>
  visit("field.html", async (page) => {
    assert(hits.length > 0);
    await page.getByLabel("Chase routes").uncheck();
    await page.getByLabel("Trail and hits").uncheck();
    const cells = start.sides.map((_, index) => [index % 30, Math.floor(index / 30)]);
    for (const t of [end.t, 0, ...hits.flatMap((hit) => [hit.t - 1, hit.t]), 149, 150, 1234]) {
      await seek(page, t);
      const past = events.filter((event) => event.t <= t);
      const of = (/** @type {string} */ kind) => past.filter(({ event }) => event === kind);
      const player = of("move").at(-1)?.to ?? start.start;
      assertShows(await text(page, ".steps"), [of("move").length]);
      assertShows(await text(page, ".chases"), [of("spot").length]);
      assertShows(await text(page, ".cell"), player);
      assertShows(await page.locator(".hearts").getAttribute("aria-label"), [
        of("hit").at(-1)?.hearts ?? 6,
        6,
      ]);

      const npcs = start.npcs.map(
        (npc, index) => past.findLast((e) => e.npc === index && e.to)?.to ?? npc.at,
      );
      // Just after a hit the NPCs have other colours, which have their own test.
      if (hits.some((hit) => hit.t <= t && t < hit.t + 400)) continue;
      const free = cells.filter((cell) => String(cell) !== String(player));
      const expected = free.map((cell) => npcs.some((npc) => String(npc) === String(cell)));
      assert.deepEqual(await haveNpcs(page, free), expected, `the NPCs at tick ${t}`);
    }
  }));

test("the keyboard steps, jumps, plays and pauses", () =>
  visit("field.html", async (page) => {
    const presses = { ArrowRight: 150, PageUp: Math.min(1650, end.t), Home: 0, End: end.t };
    for (const [key, t] of Object.entries(presses)) {
      await page.keyboard.press(key);
      assert.equal(await now(page), t, key);
    }
    await page.keyboard.press("ArrowLeft");
    assert.equal(await now(page), 150 * (Math.ceil(end.t / 150) - 1));
    await page.keyboard.press("Home");
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.querySelector(".steps").textContent !== "0");
    await page.keyboard.press("Space");
    const paused = await now(page);
    await page.waitForTimeout(150);
    assert.equal(await now(page), paused);
  }));

test("the keys work wherever the last click was, and Tab still gives a control its own", () =>
  visit("field.html", async (page) => {
    const clicks = {
      margin: () => page.mouse.click(3, 300),
      button: () => page.getByLabel("Step forward").click(),
      checkbox: () => page.getByText("Chase routes").click(),
      copy: () => page.locator(".command code").click(),
    };
    await page.getByLabel("Speed").selectOption("0.25");
    for (const [place, click] of Object.entries(clicks)) {
      await click();
      await page.keyboard.press("Space");
      assert(await page.getByLabel("Pause").isVisible(), place);
      await page.keyboard.press("Home");
      assert.equal(await now(page), 0, place);
    }
    assert(!(await page.getByLabel("Chase routes").isChecked()));
    await page.getByLabel("Play", { exact: true }).focus();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    assert.equal(await now(page), 150);
  }));

test("steps go from move to move when the player acts at any tick", async () => {
  write("lane.toml", 'npc.count = 0\nboard.grid = "S..G"');
  mazesim("replay lane.toml --trace lane.jsonl");
  const [first, ...rest] = readTrace("lane.jsonl");
  const late = rest.map((event, index) => ({ ...event, t: [217, 391, 803, 803][index] }));
  write("late.jsonl", [first, ...late].map((line) => JSON.stringify(line)).join("\n"));
  mazesim("replay late.jsonl --html late.html");
  await visit("late.html", async (page) => {
    const stops = [0, 150, 217, 367, 391, 541, 691, 803];
    for (const [key, ticks] of [
      ["ArrowRight", stops.slice(1)],
      ["ArrowLeft", stops.toReversed().slice(1)],
    ]) {
      for (const t of ticks) {
        await page.keyboard.press(key);
        assert.equal(await now(page), t, key);
        assertShows(await text(page, ".cell"), [[217, 391, 803].filter((move) => move <= t).length, 0]);
      }
    }
  });
});

test("a long game is timed in hours and minutes", async () => {
  mazesim(
    "replay lane.toml -b idle --set player.step_ms=60000 --set rules.time_limit_ms=33793200 --html long.html",
  );
  await visit("long.html", async (page) => {
    await seek(page, 65_430);
    assert.equal(await text(page, ".time"), "0:01:05.43 / 9:23:13.20");
    await page.keyboard.press("End");
    for (const place of ["h1", ".figures"]) assert.match(await text(page, place), /9 h 23 min 13\.20 s/);
  });
});

test("a failed bot's page gives the cause", async () => {
  write("rude.js", 'console.log("<b>nonsense"); process.stdin.resume();');
  assert.throws(() => mazesim("replay --html failed.html --bot", "exec:node rude.js"), /nonsense/);
  await visit("failed.html", async (page) => {
    await page.keyboard.press("End");
    assert.match(await page.locator(".result").innerText(), /<b>nonsense/);
  });
});

test("it plays by itself to the result, and again", () =>
  visit(
    "field.html",
    async (page) => {
      await page.getByLabel("Speed").selectOption("16");
      await page.locator(".result").waitFor();
      assert.match(await text(page, ".verdict"), new RegExp(`^${end.outcome}`, "i"));
      assert.match(
        await text(page, ".figures"),
        new RegExp(`^easy .* ${end.steps} steps · ${end.chases} chase`),
      );
      await page.getByLabel("Speed").selectOption("0.25");
      await page.getByText("Watch again").click();
      await page.getByLabel("Pause").click();
      assert(!(await page.locator(".result").isVisible()) && (await now(page)) < end.t);
    },
    { reducedMotion: "no-preference" },
  ));

test("invincibility lasts as long as the rules say", () =>
  visit("field.html", async (page) => {
    for (const t of [hits[0].t - 1, hits[0].t, hits[0].t + 399, Math.min(end.t - 1, hits.at(-1).t + 400)]) {
      await seek(page, t);
      const isSafe = hits.some((hit) => hit.t <= t && t < hit.t + 400);
      assert.equal(await page.locator(".safe").isVisible(), isSafe, `tick ${t}`);
    }
  }));

test("each layer can be turned off", () =>
  visit("field.html", async (page) => {
    await seek(page, events.find(({ event }) => event === "chase").t - 1);
    for (const layer of ["NPCs’ sight", "Chase routes", "Trail and hits"]) {
      const before = await picture(page);
      await page.getByLabel(layer).uncheck();
      assert.notEqual(await picture(page), before, layer);
    }
  }));

test("the avatar has its four moods", async () => {
  write("fork.toml", 'npc.count = 0\nboard.grid = """\nS.G\n.##\n"""');
  write("moves.txt", ".30 D .80 U R R");
  mazesim("replay fork.toml --bot script:moves.txt --html moods.html");
  await visit("moods.html", async (page) => {
    const moods = {
      2999: /^$/,
      3000: /arrow keys/,
      4650: /Ouch/,
      14649: /^$/,
      14650: /Hello/,
      17100: /Hooray/,
    };
    for (const [t, words] of Object.entries(moods)) {
      await seek(page, Number(t));
      assert.match((await page.locator(".bubble:visible").allTextContents()).join(), words, `tick ${t}`);
    }
  });
});

test("a large board follows the player, and can be seen whole", async () => {
  mazesim("replay maze -d large --bot wall-left --set board.width=500 --html large.html");
  assert(read("large.html").length < 1_500_000);
  await visit("large.html", async (page) => {
    await page.keyboard.press("End");
    assert.equal(await text(page, ".cell"), "[499, 199]");
    assert(await page.locator(".map").isVisible());
    const close = await picture(page);
    await page.getByLabel("Whole board", { exact: true }).check();
    assert(!(await page.locator(".map").isVisible()) && (await picture(page)) !== close);
  });
});
