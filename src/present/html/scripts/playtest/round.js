// One game against the wall clock: it turns real time into ticks, and held keys into repeats.

import { clamp } from "../numbers.js";
import { LiveView } from "./view.js";

/** @typedef {import("../../../../../web/mazesim.js").Direction} Direction */

/** After a longer gap between frames the game falls behind the clock, so that nobody is hit unseen. */
const LONGEST_FRAME_MS = 100;
/** A key that is down for less than this is a tap, and makes one step. */
const TAP_MS = 190;
const SIDE_BITS = { up: 1, right: 2, down: 4, left: 8 };

export class Round {
  /**
   * @param {import("../../../../../web/mazesim.js").Game} game
   * @param {import("../cast.js").CastData} cast
   */
  constructor(game, cast) {
    this.game = game;
    this.view = new LiveView(game, cast);
    /** The game's time when the wall clock last showed `this.wallTime`. */
    this.time = 0;
    this.wallTime = performance.now();
    /**
     * The keys that are down, oldest first, each with the tick from which it repeats.
     * @type {{direction: Direction, repeatsFrom: number}[]}
     */
    this.held = [];
  }

  /** Lets the game go on from now, after a pause. */
  resume() {
    this.wallTime = performance.now();
    this.held = [];
  }

  /** @param {number} wallTime */
  timeAt(wallTime) {
    return this.time + clamp(wallTime - this.wallTime, 0, LONGEST_FRAME_MS);
  }

  /**
   * The keyboard's own repeats are passed over, unless the key went down before the game began.
   * @param {Direction} direction
   * @param {number} wallTime
   */
  press(direction, wallTime) {
    if (this.held.some((key) => key.direction === direction)) return;
    const t = this.timeAt(wallTime);
    this.repeatUntil(t);
    this.held.push({ direction, repeatsFrom: Math.ceil(t) + TAP_MS });
    this.view.follow(this.game.press(direction, t));
  }

  /**
   * @param {Direction} direction
   * @param {number} wallTime
   */
  release(direction, wallTime) {
    const t = this.timeAt(wallTime);
    this.repeatUntil(t);
    this.held = this.held.filter((key) => key.direction !== direction);
    // Fingers overlap when they roll from key to key, so an older key must be held on for a moment to count.
    for (const key of this.held) key.repeatsFrom = Math.max(key.repeatsFrom, Math.ceil(t) + TAP_MS / 2);
  }

  /** Brings the game up to the present. */
  advance() {
    const now = performance.now();
    [this.time, this.wallTime] = [this.timeAt(now), now];
    this.repeatUntil(this.time);
    this.view.follow(this.game.advanceTo(this.time));
  }

  /**
   * The newest held key repeats at the game's own pace, since keyboards differ in theirs. It does not repeat
   * into a wall, where each bump would hold up the next real key.
   * @param {number} t
   */
  repeatUntil(t) {
    const [{ game }, key] = [this, this.held.at(-1)];
    while (key && !game.state.outcome) {
      const due = Math.max(game.state.readyAt, key.repeatsFrom);
      const [col, row] = game.state.player;
      const isOpen = game.layout.sides[row * game.layout.width + col] & SIDE_BITS[key.direction];
      if (due > t || !isOpen) return;
      this.view.follow(game.repeat(key.direction, due));
    }
  }
}
