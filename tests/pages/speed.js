// Measures the engine for browsers under Node, without a page: `npm run speed`.

import { readFileSync } from "node:fs";

import { loadEngine } from "../../web/mazesim.js";

const [ROUNDS, GAMES, KEYS] = [5, 100, 40];
const CASES = {
  "default settings": "",
  "200×200, 2,000 NPCs": "board = { width = 200, height = 200, obstacles = 8000 }\nnpc.count = 2000",
};

const engine = await loadEngine(readFileSync(new URL("../../web/mazesim.wasm", import.meta.url)));

/** The mean microseconds to start a game, and to take a key and give the state after it. */
function measure(scenario) {
  let [starting, pressing] = [0, 0];
  for (let seed = 0; seed < GAMES; seed++) {
    const began = performance.now();
    const game = engine.start({ scenario: `player.hearts = 99\n${scenario}`, seed });
    const started = performance.now();
    for (let key = 1; key <= KEYS; key++) game.press(key % 2 ? "right" : "down", 150 * key);
    [starting, pressing] = [starting + started - began, pressing + performance.now() - started];
    game.free();
  }
  return { start: (1000 * starting) / GAMES, press: (1000 * pressing) / GAMES / KEYS };
}

const rounds = Array.from({ length: ROUNDS }, () => Object.values(CASES).map(measure));
for (const [index, name] of Object.keys(CASES).entries()) {
  const median = (call) => rounds.map((round) => round[index][call]).sort((a, b) => a - b)[ROUNDS >> 1];
  console.log(`| ${name} | ${median("start").toFixed(0)} µs | ${median("press").toFixed(0)} µs |`);
}
