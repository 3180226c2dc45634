// The reports, with every kind of figure checked against the CSV files of the same command.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, assertShows, browser, mazesim, readCsv, rows, text, visit, write } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

after(() => browser.close());

write(
  "game.toml",
  "difficulty.easy = { target_win_rate = 0.8, npc.count = 8 }\ndifficulty.hard = { target_win_rate = 0.4, npc.count = 20 }",
);
const FILES = "--html page.html --summary summary.csv";

/** @type {(row: Record<string, string>) => number[]} */
const rate = (row) => [row.win_rate, row.win_low, row.win_high].map((share) => 100 * Number(share));

/** @type {(page: Page, label: string, choice: string) => Promise<unknown>} */
const choose = (page, label, choice) =>
  page.locator(`.menu:has(> span:text-is("${label}")) select`).first().selectOption({ label: choice });

/**
 * Reads a chart from its left end by keyboard: what it says at first, and after each key.
 * @type {(page: Page, chart: string, keys: string[]) => Promise<string[]>}
 */
async function readChart(page, chart, keys) {
  const said = [];
  for (const key of ["Home", ...keys]) {
    await page.locator(`${chart} .plot`).press(key);
    said.push(await text(page, `${chart} .readout`));
  }
  return said;
}

test("run: the answer and the table are the summary's", async () => {
  mazesim(`run game.toml -n 600 -b astar -b novice ${FILES}`);
  const summary = readCsv("summary.csv");
  await visit("page.html", async (page) => {
    assertShows(await text(page, "h1"), [rate(summary[0])[0], rate(summary[2])[0]]);
    const shown = await rows(page, "Win rates");
    assert.deepEqual(
      shown.map(([bot]) => bot),
      summary.map(({ bot }) => bot),
    );
    summary.forEach((row, index) =>
      assertShows(shown[index].slice(1, 7).join(" "), [
        ...rate(row),
        row.mean_hearts,
        row.mean_steps,
        row.mean_chases,
      ]),
    );
    const targets = await page.locator(".bar i").evaluateAll((marks) => marks.map((mark) => mark.style.left));
    assert.deepEqual(targets, ["80%", "80%", "40%", "40%"]);
  });
});

test("run: the charts and the telling games are those of the chosen group's games", async () => {
  mazesim("run game.toml -n 600 -b astar -b novice --html page.html --csv games.csv");
  const games = readCsv("games.csv").filter((game) => game.difficulty === "hard" && game.bot === "novice");
  /** @type {(wanted: (game: Record<string, string>) => boolean) => number} */
  const count = (wanted) => games.filter(wanted).length;
  await visit("page.html", async (page) => {
    await choose(page, "Difficulty", "hard");
    await choose(page, "Bot", "novice");
    (await readChart(page, ".hearts-left", Array(3).fill("ArrowRight"))).forEach((said, left) => {
      const ended = count((game) => Number(game.hearts) === left);
      assertShows(said, [left, ended, ended / 6]);
    });
    for (const said of await readChart(page, ".times", Array(25).fill("ArrowRight"))) {
      const [from, to] = said.match(/[\d.]+/g).map((seconds) => Math.round(1000 * Number(seconds)));
      const within = (/** @type {string} */ outcome) =>
        count((game) => game.outcome === outcome && game.time_ms > from && game.time_ms <= to);
      assertShows(said, [from / 1000, to / 1000, within("win"), within("loss")]);
    }
    for (const said of await readChart(page, ".survival", [...Array(12).fill("ArrowRight"), "End"])) {
      const t = Math.round(1000 * Number(said.match(/[\d.]+/)));
      const by = (/** @type {string} */ outcome) =>
        count((game) => game.outcome === outcome && game.time_ms <= t);
      assertShows(said, [t / 1000, 100 - by("loss") / 6, by("win") / 6]);
    }
    assert.equal(await page.locator(".tellings button").count(), 3);
    for (const tab of await page.locator(".tellings button").all()) {
      await tab.press("Enter");
      await page.locator(".player").press("End");
      const game = games[Number((await tab.textContent()).match(/seed (\d+)/)[1])];
      assert.match(await text(page, ".verdict"), new RegExp(`^${game.outcome}`, "i"));
      assertShows(await text(page, ".cell"), [game.end_col, game.end_row]);
      assertShows(await text(page, ".figures"), [
        Math.floor(game.time_ms / 10) / 100,
        game.steps,
        game.chases,
      ]);
    }
  });
});

test("run: with one heart, the map of hits is where the losses ended", async () => {
  mazesim("run game.toml -d hard -n 900 -b astar --set player.hearts=1 --html page.html --csv games.csv");
  const losses = readCsv("games.csv").filter((game) => game.outcome === "loss");
  await visit("page.html", async (page) => {
    for (const said of await readChart(
      page,
      ".hits",
      Array(8).fill(["ArrowRight", "ArrowRight", "ArrowDown"]).flat(),
    )) {
      const [col, row] = said.match(/\d+/g);
      const here = losses.filter((game) => game.end_col === col && game.end_row === row).length;
      assertShows(said, [col, row, here, (100 * here) / losses.length]);
    }
  });
});

test("bench: the rankings are the summary's rates in order", async () => {
  mazesim(`bench game.toml -n 100 -b random -b astar -b evader ${FILES}`);
  const summary = readCsv("summary.csv");
  await visit("page.html", async (page) => {
    const overall = await rows(page, "Overall ranking");
    assert.deepEqual(
      overall.map(([, bot]) => bot),
      ["evader", "astar", "random"],
    );
    const shown = await rows(page, "Ranking by difficulty");
    assert.equal(shown.length, summary.length);
    shown.forEach(([, bot, ...figures], index) => {
      const row = summary.find((row) => row.bot === bot && row.difficulty === (index < 3 ? "easy" : "hard"));
      assertShows([...figures.slice(0, 3), figures[4]].join(" "), [...rate(row), row.mean_hearts]);
    });
  });
});

test("sweep: every slice of three keys has the summary's rates", async () => {
  const keys = "--vary npc.count=10,30,440 --vary npc.sight=1..2 --vary player.hearts=1,4";
  mazesim(`sweep game.toml -d hard -n 200 -b astar ${keys} ${FILES}`);
  const summary = readCsv("summary.csv");
  /** @type {(said: string, point: string) => void} */
  function assertPoint(said, point) {
    const row = summary.find(
      (row) => `${row["npc.count"]} ${row["npc.sight"]} ${row["player.hearts"]}` === point,
    );
    if (row.unplayable) assert.match(said, /no playable board/);
    else assertShows(said, rate(row));
  }
  await visit("page.html", async (page) => {
    const tour = ["ArrowRight", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowLeft"];
    for (const hearts of ["1", "4"]) {
      await choose(page, "player.hearts", hearts);
      const said = await readChart(page, ".heat", tour);
      assert.equal(new Set(said).size, 6);
      for (const [place, figures] of said.map((line) => line.split(":"))) {
        assertPoint(figures, `${place.match(/\d+/g).join(" ")} ${hearts}`);
      }
    }
    await choose(page, "Across", "player.hearts");
    await choose(page, "npc.sight", "2");
    await page.getByText("The curves as a table").click();
    await page.locator("details td").first().waitFor();
    const [, frail, , hardy] = await page.locator("details td").allTextContents();
    assertPoint(frail, "30 2 1");
    assertPoint(hardy, "30 2 4");
  });
});

test("sweep: the charts round as the terminal does", async () => {
  // With 400 games, every second count of wins lies halfway between two tenths of a percent.
  const curve = mazesim("sweep game.toml -d hard -n 400 -b astar --vary npc.count=5..24 --html page.html");
  const printed = [...curve.matchAll(/^ +\d+ +(\S+%) +(\S+)/gm)].map(
    ([, wins, range]) => `${wins} (${range})`,
  );
  assert.equal(printed.length, 20);
  await visit("page.html", async (page) => {
    await page.getByText("The curves as a table").click();
    await page.locator("details td").first().waitFor();
    assert.deepEqual(await page.locator("details td + td").allTextContents(), printed);
  });
});

test("compare: the differences are the summary's, and a flipped seed flips", async () => {
  mazesim(`compare game.toml -n 500 -b astar --change npc.sight=4 ${FILES}`);
  const summary = readCsv("summary.csv");
  await visit("page.html", async (page) => {
    const [sides, shifts] = [await rows(page, "Win rates"), await rows(page, "The difference in wins")];
    summary.forEach((row, index) => assertShows(sides[index].slice(1, 4).join(" "), rate(row)));
    summary
      .filter(({ side }) => side === "B")
      .forEach((row, index) => {
        const points = [row.win_diff, row.win_diff_low, row.win_diff_high].map((share) => 100 * share);
        assertShows(shifts[index].join(" "), [...points, row.lost, row.gained]);
      });
  });
});

test("compare: a flipped seed plays on both sides together, whichever side is chosen", async () => {
  mazesim("compare game.toml -d hard -n 300 -b astar --change npc.sight=4 --html page.html");
  await visit("page.html", async (page) => {
    for (const [winner, endings] of Object.entries({ A: /^A: win.*B: loss/, B: /^A: loss.*B: win/ })) {
      await page.getByText(`Won only in ${winner}`, { exact: true }).click();
      const commands = await text(page, ".games code");
      await choose(page, "Side", winner);
      assert.equal(await text(page, ".games code"), commands);
      await page.locator(".player").press("End");
      const leftToRight = (/** @type {string} */ selector) =>
        page
          .locator(selector)
          .evaluateAll((all) =>
            all
              .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
              .map((part) => part.textContent),
          );
      assert.match((await leftToRight(".side")).join(), endings);
      const ends = commands.split("\n").map((command) => {
        mazesim(`${command.replace("mazesim replay", "run")} -n 1 --csv game.csv`);
        return readCsv("game.csv").map((game) => `[${game.end_col}, ${game.end_row}]`)[0];
      });
      assert.deepEqual(await leftToRight(".cell"), ends);
      // The loser's last hit is on the timeline, whichever game is the longer.
      const fatal = (await leftToRight(".side")).join().match(/loss at ([\d.]+ s)/)[1];
      const times = [await text(page, ".clock")];
      for (let hit = 0; hit < 6; hit++) {
        await page.locator(".player").press("[");
        times.push(await text(page, ".clock"));
      }
      assert(times.includes(fatal), `${fatal} is not among ${times}`);
    }
    await page.getByText("A typical win").click();
    assert.equal(await page.locator(".board").count(), 1);
  });
});

test("tune: the new table and its proof are the summary's", async () => {
  mazesim(`tune game.toml -b astar --vary npc.count --tolerance 5 ${FILES}`);
  await visit("page.html", async (page) => {
    assert.match(await text(page, "h1"), /meets every target/);
    const [table, proof] = [await rows(page, "Before and after"), await rows(page, "The proof")];
    readCsv("summary.csv").forEach((row, index) => {
      assert.match(table[index][1], new RegExp(`^(${[8, 20][index]} → )?${row["npc.count"]}$`));
      const shares = [row.target, row.win_rate, row.confirm_low, row.confirm_high].map(
        (share) => 100 * share,
      );
      assertShows(proof[index].toSpliced(3, 1).join(" "), [...shares, row.games]);
    });
  });
});

test("bench: the hearts left are shown even if the map's sample met no hit", async () => {
  mazesim("run game.toml -d easy -n 200 -b astar --csv games.csv");
  const hurt = readCsv("games.csv").map((game) => game.hearts !== "3");
  const seed = hurt.findIndex((first, index) => !first && hurt[index + 1]);
  mazesim(`bench game.toml -d easy -n 2 -b astar --seed ${seed} --html page.html`);
  await visit("page.html", async (page) => {
    const shown = [".hits", ".hearts-left"].map((figure) => page.locator(figure).isVisible());
    assert.deepEqual(await Promise.all(shown), [false, true]);
  });
});

test("run: in either scheme, the worst cell of the map stands out most from the floor", async () => {
  mazesim("run game.toml -d hard -n 300 -b astar --html page.html");
  for (const colorScheme of ["light", "dark"]) {
    const check = async (/** @type {Page} */ page) => {
      const scale = await page
        .locator(".hits .scale")
        .evaluate((bar) => getComputedStyle(bar).backgroundImage);
      const stops = scale
        .match(/rgb\(.*?\)/g)
        .map((colour) => colour.match(/\d+/g).reduce((sum, part) => sum + Number(part), 0));
      const fromFloor = stops.map((lightness) => (colorScheme === "dark" ? lightness : -lightness));
      assert.deepEqual(
        fromFloor,
        fromFloor.toSorted((a, b) => a - b),
      );
    };
    await visit("page.html", check, { colorScheme });
  }
});

test("run: a timeout is no win among the hearts left, and only a clear miss is marked", async () => {
  mazesim("run game.toml -d hard -n 100 -b astar --set rules.time_limit_ms=3000 --html page.html");
  await visit("page.html", async (page) => {
    const hasBars = async (/** @type {string} */ layer) => {
      const outline = await page.locator(`.hearts-left path.${layer}`).getAttribute("d");
      return [...outline.matchAll(/ ([\d.]+)V([\d.]+)h/g)].some(([, foot, top]) => foot !== top);
    };
    assert.deepEqual([await hasBars("wins"), await hasBars("unfinished")], [false, true]);
    assert.match(await text(page, ".cards .bad"), /^too hard: 40.0 points under/);
  });
  mazesim("run game.toml -d easy -n 5 -b astar --html page.html");
  await visit("page.html", async (page) =>
    assert.match(await text(page, ".cards .note"), /^could be on target/),
  );
});

test("sweep: the heat map is the headline's, and curves that are left out are counted", async () => {
  mazesim(
    "sweep classic -n 5 -b astar -b idle -b wall-left --vary npc.sight=1,2 --vary player.hearts=1,2 --html page.html",
  );
  await visit("page.html", async (page) => {
    assert.match(await text(page, "h1"), /“astar” .* on normal/);
    assert.match(await text(page, ".heat h3"), /normal, astar/);
    assert.match(await text(page, ".slice .note"), /Curves 1 to 8 of 9/);
    await choose(page, "Played", "hard, wall-left");
    assert.match(await text(page, ".slice .legend"), /hard, wall-left/);
  });
});

test("on a phone, the columns that decide are on the screen, and so is a game that starts", async () => {
  for (const [command, ...headings] of [
    ["bench game.toml -n 20 -b astar -b oracle -b wall-left", "beats next"],
    ["compare game.toml -n 20 -b wall-left --change npc.sight=3", "B is", "B − A"],
    ["sweep game.toml -n 20 -b astar --vary npc.chase_ms=150,200 --vary npc.count=10,20", "settings", "wins"],
    ["run game.toml -n 20 -b astar", "verdict", "wins"],
  ]) {
    mazesim(`${command} --html page.html`);
    const check = async (/** @type {Page} */ page) => {
      for (const name of headings) {
        const { x, width } = await page.locator(`th:text-is("${name}")`).first().boundingBox();
        assert(x + width <= PHONE.width - 20, `${command}: ${name} ends at ${x + width}`);
      }
      const tab = page.locator(".tellings button").last();
      await tab.evaluate((button) => button.scrollIntoView(false));
      await tab.press("Enter");
      const { y, height } = await page.locator(".board").first().boundingBox();
      assert(y >= 0 && y + height <= PHONE.height, command);
    };
    await visit("page.html", check, { viewport: PHONE });
  }
});
