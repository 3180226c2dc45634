// A recorded game, looked up by tick. It knows no rules: all that happens was written down by the engine.

import { Cast } from "./cast.js";
import { clamp, countUpTo, greatest, unpack } from "./numbers.js";

/**
 * @typedef {object} GameData As `game.rs` writes it. Its strings are packed tables, apart from the words.
 * @property {number} board
 * @property {number} end_ms
 * @property {number} step_ms
 * @property {number} sight
 * @property {import("./cast.js").CastData} cast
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
 * @property {string} failure
 */

/** @typedef {{t: number, hearts: number, npcs: number[]}} Hit `npcs` did it, and `hearts` were left. */

/** The longest that a figure takes to slide to its next cell. */
const SLIDE_MS = 110;
/** How long the NPCs that did a hit stay singled out. */
const CULPRIT_MS = 400;

/** @type {(hits: Hit[], t: number) => number[]} */
export function culpritsOf(hits, t) {
  const latest = hits.findLast((hit) => hit.t <= t);
  return latest && t < latest.t + CULPRIT_MS ? latest.npcs : [];
}

/** Where somebody stood, and from when. */
export class Track {
  /** @param {number[][]} columns The ticks, the columns and the rows. */
  constructor([times, cols, rows]) {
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
    this.player = new Track(unpack(data.player, 3));
    this.npcs = data.npcs.map((packed) => new Track(unpack(packed, 3)));
    this.cast = new Cast(data.cast);
    this.sights = data.npcs.map((_, npc) => this.cast.sights[npc] ?? data.sight);
    const [times, hearts, safeUntil] = unpack(data.hits, 3);
    /** @type {(Hit & {safeUntil: number})[]} */
    this.hits = times.map((t, hit) => ({ t, hearts: hearts[hit], safeUntil: safeUntil[hit], npcs: [] }));
    const [ofHit, culprits] = unpack(data.culprits, 2);
    culprits.forEach((npc, row) => this.hits[ofHit[row]].npcs.push(npc));
    this.spots = unpack(data.spots, 1)[0];
    const [begins, ends, npcs, first, last] = unpack(data.chases, 5);
    const longest = greatest(ends.map((end, chase) => end - begins[chase]));
    this.chases = { begins, ends, npcs, first, last, longest };
    this.routes = unpack(data.routes, 3);
    this.moods = unpack(data.moods, 2);
  }

  /** @param {number} t */
  heartsAt(t) {
    return this.hits.findLast((hit) => hit.t <= t)?.hearts ?? this.data.hearts;
  }

  /**
   * The time since the latest hit, while the player is safe from the next.
   * @param {number} t
   */
  invincibleFor(t) {
    const latest = this.hits.findLast((hit) => hit.t <= t);
    return latest && t < Math.min(latest.safeUntil, this.data.end_ms) ? t - latest.t : undefined;
  }

  /**
   * The NPCs that have just hit the player. At the end of a game, only the fatal hit counts.
   * @param {number} t
   */
  culpritsAt(t) {
    return t >= this.data.end_ms && this.heartsAt(t) > 0 ? [] : culpritsOf(this.hits, t);
  }

  /**
   * The tick of the player's next turn after `t`, or with a `way` of -1, of the turn before it. Each move is a
   * turn, whenever it was made, and so is each `step_ms` of standing still.
   * @param {number} t
   * @param {number} way
   */
  turnBeside(t, way) {
    const [{ times }, pace] = [this.player, this.data.step_ms];
    const from = Math.max(0, way > 0 ? t : t - 1);
    const move = this.player.movesBy(from);
    const turn = from - ((from - times[move]) % pace);
    return way > 0 ? Math.min(turn + pace, times[move + 1] ?? Infinity) : turn;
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
