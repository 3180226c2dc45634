// A game that is being played, in the form that the replays' drawing takes. It only keeps what the engine says.

import { boardOf } from "../board.js";
import { Cast } from "../cast.js";
import { Track, culpritsOf } from "../game.js";
import { clamp } from "../numbers.js";

/** @typedef {import("../../../../../web/mazesim.js").State} State */

const GLIDE_MS = 90;
/** A glide begins this far along, so that the very first frame after a move shows it. */
const HEAD_START_MS = 16;

/** A replay slides a figure before its move. Here the future is unknown, so it follows quickly afterwards. */
class Glide extends Track {
  /** @param {number[]} cell */
  constructor([col, row]) {
    super([[-Infinity], [col], [row]]);
  }

  /**
   * @param {number} t
   * @param {number[]} cell
   * @param {number} kept How many cells to remember.
   */
  follow(t, [col, row], kept) {
    if (this.cols.at(-1) === col && this.rows.at(-1) === row) return;
    this.times.push(t);
    this.cols.push(col);
    this.rows.push(row);
    if (this.times.length > kept) [this.times, this.cols, this.rows].forEach((column) => column.shift());
  }

  /**
   * The trail must not run ahead of the figure, so a move counts only once its glide is over.
   * @param {number} t
   */
  movesBy(t) {
    const moves = super.movesBy(t);
    return t - this.times[moves] + HEAD_START_MS < GLIDE_MS ? moves - 1 : moves;
  }

  /**
   * @param {number} t
   * @param {boolean} sliding
   */
  at(t, sliding) {
    const { times, cols, rows } = this;
    const now = super.movesBy(t);
    if (!sliding || now === 0) return [cols[now], rows[now]];
    const behind = clamp(1 - (t - times[now] + HEAD_START_MS) / GLIDE_MS, 0, 1) ** 2;
    return [cols, rows].map((axis) => axis[now] + behind * (axis[now - 1] - axis[now]));
  }
}

export class LiveView {
  /**
   * @param {import("../../../../../web/mazesim.js").Game} game
   * @param {import("../cast.js").CastData} cast
   */
  constructor({ layout, roster, state }, cast) {
    this.board = boardOf(layout);
    this.state = state;
    this.player = new Glide(state.player);
    this.npcs = state.npcs.map((cell) => new Glide(cell));
    this.sights = roster.map(({ sight }) => sight);
    this.cast = new Cast(cast);
    /** @type {import("../game.js").Hit[]} */
    this.hits = [];
  }

  /** @param {State} state */
  follow(state) {
    const { t, player, npcs, hit } = (this.state = state);
    const isNewHit = hit !== null && hit.t !== this.hits.at(-1)?.t;
    if (isNewHit) this.hits.push(hit);
    // A hit is marked where the player stood at its tick, which may be a little before this frame's.
    this.player.follow(isNewHit ? hit.t : t, player, Infinity);
    npcs.forEach((cell, npc) => this.npcs[npc].follow(t, cell, 2));
  }

  heartsAt() {
    return this.state.hearts;
  }

  /** @param {number} t */
  invincibleFor(t) {
    const { invincible, hit } = this.state;
    return invincible && hit ? t - hit.t : undefined;
  }

  moodAt() {
    return this.state.mood ?? undefined;
  }

  chasesAt() {
    return this.state.routes.map(({ npc, route }) => ({
      npc,
      cols: route.map(([col]) => col),
      rows: route.map(([, row]) => row),
    }));
  }

  /** @param {number} t */
  culpritsAt(t) {
    return this.state.outcome && this.state.hearts > 0 ? [] : culpritsOf(this.hits, t);
  }
}
