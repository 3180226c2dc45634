// A recorded game, looked up by tick. It knows no rules: all that happens was written down by the engine.

import { clamp, countUpTo, greatest, unpack } from "./numbers.js";

/**
 * @typedef {object} GameData As `game.rs` writes it. Its strings are packed tables, apart from the words.
 * @property {number} board
 * @property {number} end_ms
 * @property {number} step_ms
 * @property {number} sight
 * @property {number} hearts
 * @property {string} player
 * @property {string[]} npcs
 * @property {string} hits
 * @property {string} culprits
 * @property {string} spots
 * @property {string} chases
 * @property {string} routes
 * @property {string} moods
 * @property {{name: string, words: string}[]} mood_list
 * @property {string} outcome
 * @property {string} verdict
 * @property {string} figures
 */

/** The longest that a figure takes to slide to its next cell. */
const SLIDE_MS = 110;

/** Where somebody stood, and from when. */
class Track {
  /** @param {string} packed */
  constructor(packed) {
    const [times, cols, rows] = unpack(packed, 3);
    this.times = times;
    this.cols = cols;
    this.rows = rows;
  }

  /** @param {number} t */
  movesBy(t) {
    return countUpTo(this.times, t) - 1;
  }

  /**
   * The cell at tick `t`. When `sliding`, it is the point on the way to the next cell, reached just in time.
   * @param {number} t
   * @param {boolean} sliding
   */
  at(t, sliding) {
    const { times, cols, rows } = this;
    const now = this.movesBy(t);
    if (!sliding || now + 1 === times.length) return [cols[now], rows[now]];
    const way = clamp(1 - (times[now + 1] - t) / Math.min(SLIDE_MS, times[now + 1] - times[now]), 0, 1);
    return [cols, rows].map((axis) => axis[now] + way * (axis[now + 1] - axis[now]));
  }
}

export class Game {
  /**
   * @param {GameData} data
   * @param {import("./board.js").BoardData} board
   */
  constructor(data, board) {
    this.data = data;
    this.board = board;
    this.player = new Track(data.player);
    this.npcs = data.npcs.map((packed) => new Track(packed));
    const [times, hearts, safeUntil] = unpack(data.hits, 3);
    /** For each hit, the NPCs that were in contact. */
    const culprits = times.map(() => /** @type {number[]} */ ([]));
    const [hitOf, npcOf] = unpack(data.culprits, 2);
    hitOf.forEach((hit, row) => culprits[hit].push(npcOf[row]));
    this.hits = { times, hearts, safeUntil, culprits };
    this.spots = unpack(data.spots, 1)[0];
    const [begins, ends, npcs, first, last] = unpack(data.chases, 5);
    const longest = greatest(ends.map((end, chase) => end - begins[chase]));
    this.chases = { begins, ends, npcs, first, last, longest };
    this.routes = unpack(data.routes, 3);
    this.moods = unpack(data.moods, 2);
  }

  /** @param {number} t */
  heartsAt(t) {
    return this.hits.hearts[countUpTo(this.hits.times, t) - 1] ?? this.data.hearts;
  }

  /**
   * The time since the latest hit, while the player is safe from the next.
   * @param {number} t
   */
  invincibleFor(t) {
    const hit = countUpTo(this.hits.times, t) - 1;
    return t < this.hits.safeUntil[hit] ? t - this.hits.times[hit] : undefined;
  }

  /** @param {number} t */
  moodAt(t) {
    const [times, moods] = this.moods;
    return this.data.mood_list.at((moods[countUpTo(times, t) - 1] || Infinity) - 1);
  }

  /**
   * The running chases, each with the cells that it has still to reach.
   * @param {number} t
   */
  chasesAt(t) {
    const { begins, ends, npcs, first, last, longest } = this.chases;
    const running = [];
    for (let chase = countUpTo(begins, t - longest); begins[chase] <= t; chase++) {
      if (ends[chase] <= t) continue;
      const [times, ...axes] = this.routes.map((column) => column.slice(first[chase], last[chase]));
      const [cols, rows] = axes.map((axis) => axis.slice(countUpTo(times, t)));
      running.push({ npc: npcs[chase], cols, rows });
    }
    return running;
  }
}
