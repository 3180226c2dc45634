// The playtest page, played with real key and touch events. What it saves is held to the native engine.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  DESKTOP,
  IS_FIREFOX,
  PHONE,
  assertAccessible,
  browser,
  download,
  mazesim,
  read,
  readTrace,
  text,
  visit,
  write,
} from "./support.js";

after(() => browser.close());

// Going right wins, past an NPC that hits once. Going down is a dead end.
const LANE = 'npc.sight = 0\nnpc.leash = 0\nboard.grid = """\nS.N...G\n.######\n"""\n';
write("lane.toml", `${LANE}[difficulty.kind]\n[difficulty.cruel]\nplayer.hearts = 1`);
mazesim("playtest lane.toml --games 3 --out lane.html");
mazesim("playtest classic --out classic.html");

const play = (page) => page.locator(".next button").click();
const waitFor = (page, selector, words) => page.locator(selector).filter({ hasText: words }).waitFor();
const mode = (page) => page.locator("body").getAttribute("data-mode");
const steps = async (page) => Number(await text(page, ".steps"));

async function holdUntilOver(page, key) {
  await page.keyboard.down(key);
  await page.locator(".lobby").waitFor();
  await page.keyboard.up(key);
}

async function giveUp(page) {
  await page.keyboard.press("Escape");
  // A game among NPCs may be over already.
  if ((await mode(page)) === "paused") await page.getByText("Give up").click();
}

/** Saves the games as `saved.jsonl`, and returns each as its lines. */
async function save(page, name = "Ada") {
  await page.getByLabel("Your name").fill(name);
  const file = await download(page, ".save");
  write("saved.jsonl", file.text);
  const games = [];
  for (const line of readTrace("saved.jsonl")) {
    if (line.event === "start") games.push([]);
    games.at(-1).push(line);
  }
  return { games, file: file.name };
}

test("it leads a tester through the difficulties, and keeps every game through reloads", () =>
  visit("lane.html", async (page) => {
    await page.locator(".next button").waitFor();
    await page.keyboard.press("Enter");
    await holdUntilOver(page, "ArrowRight");
    assert.equal(await text(page, ".verdict"), "You made it!");
    assert.match(await text(page, ".figures"), /^kind · .* · 6 steps · \d chases? · seed \d+$/);
    assert.equal(await page.locator(".hearts").getAttribute("aria-label"), "2 of 3 hearts");

    await play(page);
    await holdUntilOver(page, "d");
    assert.deepEqual([await text(page, ".verdict"), await text(page, ".difficulty")], ["Caught!", "cruel"]);
    assert(!(await page.locator(".thanks").isVisible()));

    await play(page);
    await page.keyboard.press("s");
    await waitFor(page, ".bubble", "Ouch!");
    await page.reload();
    await waitFor(page, ".tally", "3 played, 1 won");
    assert(await page.locator(".thanks").isVisible());

    const { games, file } = await save(page, "Zoë / 2");
    assert.equal(file, "lane-Zoë-2.jsonl");
    assert.deepEqual(
      games.map((lines) => [lines[0].player, lines[0].difficulty, lines.at(-1).outcome, lines.at(-1).steps]),
      [
        ["Zoë / 2", "kind", "win", 6],
        ["Zoë / 2", "cruel", "loss", 2],
        ["Zoë / 2", "kind", "abandoned", 1],
      ],
    );
    assert.equal(new Set(games.map(([start]) => start.seed)).size, 3);
    const held = games[0].filter(({ event }) => event === "move").slice(1);
    assert.deepEqual(
      held.map(({ t }) => t - held[0].t),
      [0, 150, 300, 450, 600],
    );
    mazesim("verify saved.jsonl --scenario lane.toml");
    assert.match(mazesim("replay saved.jsonl --game 3"), /abandoned/);

    await page.getByText("Clear").click();
    assert.equal(await text(page, ".tally"), "3 played, 1 won");
    await page.locator(".notice button").click();
    await waitFor(page, ".tally", "0 of 3 played");
  }));

test("a link opens one seed, and the saved game is the native engine's for the same keys", () =>
  visit("classic.html#difficulty=Hard&seed=42", async (page) => {
    await page.getByText("Play seed 42").click();
    for (const key of "ArrowRight s d ArrowDown a w ArrowLeft ArrowUp d d s s".split(" ")) {
      // The arrow keys come late, and the others so early that they must queue.
      await page.waitForTimeout(key.startsWith("Arrow") ? 500 : 60);
      await page.keyboard.press(key);
    }
    await giveUp(page);
    await waitFor(page, ".next button", "Play game 2");
    const [start, ...events] = (await save(page)).games[0];

    mazesim("verify saved.jsonl --scenario classic");

    let [at, ready, script] = [start.start, 150, ""];
    for (const { t, to, direction } of events.filter(({ event }) => ["move", "bump"].includes(event))) {
      const way =
        direction ?? { "0,-1": "u", "1,0": "r", "0,1": "d", "-1,0": "l" }[[to[0] - at[0], to[1] - at[1]]];
      script += `${t > ready ? `+${t - ready}` : ""} ${way[0]} `;
      [at, ready] = [to ?? at, t + 150];
    }
    assert.match(script, /\+/, "some key came between the ticks at which bots act");
    write("keys.txt", script);
    mazesim("replay classic -d hard --seed 42 --bot script:keys.txt --trace native.jsonl");
    const [nativeStart, ...native] = readTrace("native.jsonl");
    assert.deepEqual(start, { ...nativeStart, player: "Ada" });
    const untilLeft = (lines) => lines.filter(({ t, event }) => event !== "end" && t <= events.at(-1).t);
    assert.deepEqual(untilLeft(events), untilLeft(native));

    await page.evaluate(() => (location.hash = "seed=-1"));
    await waitFor(page, ".notice", "not a whole number");
  }));

test("a move shows in the next frame, and a hidden tab or Space stops the clock", () =>
  visit("lane.html", async (page) => {
    await play(page);
    await waitFor(page, ".bubble", "arrow keys");
    await page.evaluate(() => {
      const picture = () => document.querySelector(".board").toDataURL();
      window.changed = new Promise((resolve) => {
        const onKey = (before) => requestAnimationFrame(() => resolve(picture() !== before));
        addEventListener("keydown", () => onKey(picture()), { capture: true, once: true });
      });
    });
    await page.keyboard.press("ArrowRight");
    assert(await page.evaluate(() => window.changed));

    const hide = () =>
      page.evaluate(() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
      });
    for (const pause of [hide, () => page.keyboard.press("Space")]) {
      await pause();
      const clock = await text(page, ".clock");
      await page.keyboard.press("ArrowLeft");
      await page.waitForTimeout(250);
      assert.deepEqual(
        [await mode(page), await text(page, ".clock"), await steps(page)],
        ["paused", clock, 1],
      );
      await page.keyboard.press("Space");
      assert.equal(await mode(page), "playing");
    }
  }));

test("a phone plays by the pad and by swipes", { skip: IS_FIREFOX && "its driver has no touches" }, () =>
  visit(
    "lane.html",
    async (page) => {
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
      const middle = async (selector) => {
        const { x, y, width, height } = await page.locator(selector).boundingBox();
        return { x: x + width / 2, y: y + height / 2 };
      };
      await page.locator(".next button").tap();
      const [board, { x, y }] = [await page.locator(".board").boundingBox(), await middle(".board")];
      const down = await middle(".pad .down");
      await page.touchscreen.tap(down.x, down.y);
      await waitFor(page, ".bubble", "Ouch!");
      await touch("touchStart", { x, y });
      await touch("touchMove", { x, y: y - 40 });
      await page.waitForFunction(() => document.querySelector(".steps").textContent === "2");
      await touch("touchMove", { x: x + 40, y: y - 40 });
      await waitFor(page, ".verdict", "You made it!");
      await touch("touchEnd");
      assert.deepEqual([await steps(page), await page.locator(".board").boundingBox()], [8, board]);
    },
    { viewport: PHONE, hasTouch: true, isMobile: true },
  ),
);

test("a level file travels in the page, which stays under 1 MB", async () => {
  mazesim("board maze --set board.width=300 --set board.height=300 --out big.txt");
  mazesim("playtest big.txt --set npc.count=50 --out big.html");
  assert(Buffer.byteLength(read("big.html")) < 1_000_000);
  mazesim(
    "replay big.txt --set npc.count=50 --seed 5 --bot idle --set rules.time_limit_ms=1 --trace big.jsonl",
  );
  await visit("big.html#seed=5", async (page) => {
    await play(page);
    assert(await page.locator(".map").isVisible());
    await giveUp(page);
    const [[start], [native]] = [(await save(page)).games[0], readTrace("big.jsonl")];
    mazesim("verify saved.jsonl");
    for (const part of ["sides", "goals", "npcs"]) assert.deepEqual(start[part], native[part]);
  });
});

test("without storage it still plays and saves, and says that games are not kept", () =>
  visit("lane.html", async (page) => {
    await page.evaluate(
      () =>
        (Storage.prototype.setItem = () => {
          throw new Error("full");
        }),
    );
    await play(page);
    await giveUp(page);
    assert(await page.locator(".unkept").isVisible());
    assert.equal((await save(page)).games.length, 1);
  }));

for (const [viewport, colorScheme] of [
  [PHONE, "dark"],
  [DESKTOP, "light"],
]) {
  test(`in the ${colorScheme}, names stay text, and each screen fits and is accessible`, async () => {
    const name = `</script><img src=x onerror=alert(1)>"'<!-- 困难`;
    write("<i>&amp;.toml", `${LANE}[difficulty.${JSON.stringify(name)}]\n[difficulty.plain]`);
    mazesim("playtest <i>&amp;.toml --out names.html");
    const check = async (page) => {
      const screens = [
        () => page.locator(".next button").waitFor(),
        () => play(page),
        () => page.keyboard.press("p"),
        async () => {
          await page.getByText("Give up").click();
          const [[start]] = (await save(page, name)).games;
          assert.deepEqual([start.player, start.difficulty], [name, name]);
        },
      ];
      for (const show of screens) {
        await show();
        await assertAccessible(page);
        const { scrollWidth, scrollHeight } = await page
          .locator("html")
          .evaluate(({ scrollWidth, scrollHeight }) => ({ scrollWidth, scrollHeight }));
        assert(scrollWidth <= viewport.width && scrollHeight <= viewport.height);
      }
      assert.deepEqual([await text(page, ".difficulty"), await text(page, "h1 b")], [name, "<i>&amp;"]);
      assert.equal(await page.locator("img").count(), 0);
    };
    await visit("names.html", check, { viewport, colorScheme, hasTouch: viewport === PHONE });
  });
}
