// Plays the game under fake timers, and prints the traces:
//
//     node examples/js-game/record.mjs > games.jsonl &&
//       mazesim verify games.jsonl --scenario examples/js-game/table.toml

import { FakeClock } from "./clock.mjs";
import { apart, beside } from "./field.mjs";
import { Game } from "./game.mjs";

const GAMES = 200;

/**
 * Any generator will do. A seeded one lets a failed game be played again.
 * @param {number} seed
 */
function seeded(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/**
 * Heads for the goal, with some keys too early, some wrong, and some pauses, so that every rule comes into play.
 * @type {(game: Game, random: () => number) => void}
 */
function pressKeys(game, random) {
  const pause = random() < 0.1 ? 900 : 0;
  game.after(100 + pause + Math.floor(random() * 150), () => {
    const [next] = game.field.route(game.player, game.goal);
    const onward = [0, 1, 2, 3].findIndex((way) => apart(beside(game.player, way), next) === 0);
    game.press(random() < 0.15 ? Math.floor(random() * 4) : onward);
    pressKeys(game, random);
  });
}

for (let seed = 0; seed < GAMES; seed++) {
  const [random, clock] = [seeded(seed), new FakeClock()];
  const game = new Game(seed, random, clock, (line) => console.log(JSON.stringify(line)));
  pressKeys(game, random);
  clock.runUntil(() => game.isOver);
}
