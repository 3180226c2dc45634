// The engine as WebAssembly, against the golden files and the native engine. It needs no browser.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { loadEngine } from "../../web/mazesim.js";
import { IS_FIREFOX, ROOT, mazesim, write } from "./support.js";

const engine = await loadEngine(readFileSync(join(ROOT, "web/mazesim.wasm")));
const WAYS = { "0,-1": "up", "1,0": "right", "0,1": "down", "-1,0": "left" };

/** Each game of a golden file, with its settings, its bot and the figures that are pinned. */
function* goldenGames(path) {
  let [settings, bot] = [{}, ""];
  for (const line of readFileSync(path, "utf8").split("\n")) {
    const [word, ...rest] = line.split(" ");
    if (word === "difficulty") settings = {};
    if (word === "bot") bot = rest.join(" ");
    if (word === "setting") {
      const value = rest.slice(2).join(" ");
      settings[rest[0]] = value.startsWith('"') ? JSON.parse(value) : value;
    }
    if (/^\d+$/.test(word)) yield { seed: Number(word), settings, bot, figures: rest.slice(0, 5).join(" ") };
  }
}

/** Plays the keys of the native engine's game, and asserts that the two traces are the same. */
function assertSameGame(flags, options) {
  const native = mazesim(`replay --seed ${options.seed} --trace -`, ...flags);
  const [{ start }, ...events] = native
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const game = engine.start(options);
  let at = start;
  for (const { t, to, direction } of events.filter(({ event }) => ["move", "bump"].includes(event))) {
    game.press(direction ?? WAYS[[to[0] - at[0], to[1] - at[1]]], t);
    at = to ?? at;
  }
  const state = game.advanceTo(events.at(-1).t);
  assert(game.trace() === native, `seed ${options.seed} of ${flags.join(" ").slice(0, 200)} differs`);
  game.free();
  return state;
}

describe("the engine", { skip: IS_FIREFOX && "these ran with Chromium's" }, () => {
  const folder = join(ROOT, "tests/goldens");
  for (const name of readdirSync(folder).filter((name) => name.endsWith(".golden"))) {
    test(`plays every game of ${name}`, () => {
      const games = [...goldenGames(join(folder, name))];
      assert(games.length > 0);
      write("blank.toml", "");
      for (const { seed, settings, bot, figures } of games) {
        const flags = [
          "blank.toml",
          "--bot",
          bot,
          ...Object.entries(settings).map(([key, value]) => `--set=${key}=${value}`),
        ];
        const { outcome, t, hearts, steps, chases } = assertSameGame(flags, { seed, settings, scenario: "" });
        assert.equal([outcome, t, hearts, steps, chases].join(" "), figures);
      }
    });
  }

  test("reads each bundled scenario, and takes keys at any tick", () => {
    for (const name of readdirSync(join(ROOT, "scenarios")).filter((name) => name.endsWith(".toml"))) {
      const path = join(ROOT, "scenarios", name);
      assertSameGame([path, "--bot", "people"], { seed: 10 ** 15 - 1, scenario: readFileSync(path, "utf8") });
    }
  });

  test("repeats a game from its keys, and ends a running one as abandoned", () => {
    const [game, again] = [engine.start({ seed: 3 }), engine.start({ seed: 3 })];
    for (const direction of ["up", "right", "down", "down", "left"]) game.press(direction, 200.7);
    game.advanceTo(1000);
    assert.deepEqual(
      game.keys().map(([, t]) => t),
      [200, 350, 500, 650],
    );
    for (const [direction, t] of game.keys()) again.press(direction, t);
    assert.deepEqual(again.advanceTo(1000), game.state);
    assert.match(again.trace("Ada"), /"player":"Ada".*"outcome":"abandoned"/s);
  });

  test("names the cause of bad input, and goes on working", () => {
    const refusals = [
      [{ settings: { "npc.cont": 3 } }, /npc\.count/],
      [{ settings: { "player.hearts": 0 } }, /from 1 to 255/],
      [{ settings: { "board.file": "cave.tmx" } }, /cannot open the level file cave\.tmx/],
      [{ settings: { "board.grid": "S#G" } }, /goal/],
      [{ scenario: "[difficulty.easy]", difficulty: "hard" }, /unknown difficulty/],
      [{ scenario: "npc.count = = 3" }, /line 1, column 13/],
      [{ seed: 1.5 }, /whole number/],
      [{ seed: 10 ** 15 }, /must be below/],
      [{ sead: 1 }, /unknown field `sead`/],
    ];
    for (const [options, cause] of refusals) assert.throws(() => engine.start(options), cause);
    const game = engine.start();
    assert.throws(() => game.press("north"), /north/);
    assert.throws(() => game.advanceTo(NaN), /milliseconds/);
    assert.notEqual(game.advanceTo(2 ** 53 - 1).outcome, null);
    game.free();
    assert.throws(() => game.advanceTo(1), /freed/);
  });
});
