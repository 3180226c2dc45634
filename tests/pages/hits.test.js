// How a replay shows hits and the end of the game.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { browser, mazesim, now, readTrace, seek, text, visit, write } from "./support.js";

after(() => browser.close());

const viewport = { width: 390, height: 844 };
const [HEART, PLAYER, NPC, CHASER] = ["207,36,69", "31,95,208", "217,130,11", "201,52,31"];

/** Writes a game's page, and returns its events with the hits among them. */
function replay(name, flags) {
  mazesim(`replay ${flags} --html ${name}.html --trace ${name}.jsonl`);
  const [start, ...events] = readTrace(`${name}.jsonl`);
  return { start, events, hits: events.filter(({ event }) => event === "hit") };
}

/** For each colour, the share of a cell's pixels that have exactly that one. The whole board must show. */
const shares = (page, { width }, [col, row], colours) =>
  page.locator(".board").evaluate(
    (canvas, [width, col, row, colours]) => {
      const side = (canvas.width - 6) / width;
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(3 + col * side, 3 + row * side, side, side);
      const pixels = Array.from({ length: data.length / 4 }, (_, at) =>
        String(data.slice(4 * at, 4 * at + 3)),
      );
      return colours.map((colour) => pixels.filter((pixel) => pixel === colour).length / pixels.length);
    },
    [width, col, row, colours],
  );

for (const contact of ["cell", "touch"]) {
  test(`at a hit by ${contact}, the culprit shows beside the player, and other NPCs fade`, async () => {
    const flags = `classic -d hard --set npc.count=60 --set player.hearts=5 --set rules.contact=${contact}`;
    const { start, events, hits } = replay(contact, flags);
    assert(hits.length > 2);
    await visit(`${contact}.html`, async (page) => {
      for (const layer of ["Trail and hits", "Chase routes"]) await page.getByLabel(layer).uncheck();
      for (const hit of hits) {
        await page.keyboard.press("]");
        assert.equal(await now(page), hit.t);
        assert.match(await text(page, ".culprits"), new RegExp(`^hit by NPCs? ${hit.npcs.join(", ")}$`));
        const past = events.filter((event) => event.t <= hit.t && event.to);
        const cellOf = (npc) => past.findLast((event) => event.npc === npc)?.to ?? start.npcs[npc].at;
        const [player] = await shares(page, start, cellOf(undefined), [PLAYER]);
        assert(player > 0.03, `the player at tick ${hit.t} has ${player} of its cell`);
        for (const npc of hit.npcs) {
          const [star] = await shares(page, start, cellOf(npc), [HEART]);
          assert(star > 0.1, `the star of NPC ${npc} has ${star} of its cell`);
        }
        const innocent = start.npcs.findIndex((_, npc) => !hit.npcs.includes(npc));
        assert.deepEqual(await shares(page, start, cellOf(innocent), [NPC, CHASER]), [0, 0]);
      }
    });
  });
}

test("every hit is reached by its mark however close they are, and by next and previous", async () => {
  const { hits } = replay("close", "classic -d hard --bot idle --seed 1");
  const check = async (page) => {
    const marks = await page.locator(".marks button").all();
    assert(marks.length < hits.length, "these hits are too close for a mark each");
    const reached = [];
    for (const mark of marks) {
      const { x, y, width, height } = await mark.boundingBox();
      for (let left = Number((await mark.innerText()).slice(1) || 1); left > 0; left--) {
        await page.mouse.click(x + width / 2, y + height / 2);
        reached.push(await now(page));
      }
    }
    assert.deepEqual(
      reached,
      hits.map((hit) => hit.t),
    );
    await page.getByLabel("Previous hit").click();
    await page.keyboard.press("[");
    assert.equal(await now(page), hits.at(-3).t);
    await page.getByLabel("Next hit").click();
    assert.equal(await now(page), hits.at(-2).t);
  };
  await visit("close.html", check, { viewport });
});

const BOARDS = {
  usual: "classic -d hard --bot average --seed 1",
  tiny: "maze --set board.width=2 --set board.height=2",
  long: "maze --set board.width=300 --set board.height=3",
};
for (const [name, flags] of Object.entries(BOARDS)) {
  test(`on a phone, a ${name} board never moves, and the result lies beside it and closes`, async () => {
    const { hits } = replay(name, flags);
    const check = async (page) => {
      const box = (selector) => page.locator(selector).boundingBox();
      const board = await box(".board");
      for (const key of [...hits.map(() => "]"), "End"]) {
        await page.keyboard.press(key);
        assert.deepEqual(await box(".board"), board);
      }
      const result = await box(".result");
      assert(result.y >= board.y + board.height && result.width > 300 && result.height < 100);
      await page.getByLabel("Close the result").click();
      assert(!(await page.locator(".result").isVisible()));
    };
    await visit(`${name}.html`, check, { viewport });
  });
}

test("a win just after a hit leaves the player solid", async () => {
  write("gate.toml", 'npc.sight = 0\nnpc.leash = 0\nboard.grid = "S.NG"');
  const { start, events, hits } = replay("gate", "gate.toml");
  assert.deepEqual([events.at(-1).outcome, events.at(-1).t - hits[0].t], ["win", 150]);
  await visit("gate.html", async (page) => {
    await seek(page, events.at(-1).t);
    const [solid] = await shares(page, start, [3, 0], [PLAYER]);
    assert(solid > 0.3 && (await page.locator(".badge:visible").count()) === 0);
  });
});
