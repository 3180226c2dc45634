// A small chase game that runs on timers, as a browser game would, and logs a trace for `mazesim verify`.

import { Field, WAYS, apart, beside } from "./field.mjs";

/** @typedef {import("./field.mjs").Cell} Cell */
/** @typedef {{index: number, at: Cell, home: Cell, period: number, chases: number}} Npc */

export const SETTINGS = {
  "board.width": 16,
  "board.height": 9,
  "board.obstacles": 25,
  "player.hearts": 3,
  "player.step_ms": 150,
  "player.invincible_ms": 400,
  "npc.count": 8,
  "npc.move_ms": 300,
  "npc.chase_ms": 200,
  "npc.sight": 2,
  "npc.leash": 2,
  "rules.chase": "committed",
  "rules.contact": "cell",
  "rules.damage": "once",
  "rules.time_limit_ms": 8000,
};

export class Game {
  player = [0, 0];
  goal = [SETTINGS["board.width"] - 1, SETTINGS["board.height"] - 1];
  score = { steps: 0, hearts: SETTINGS["player.hearts"], chases: 0 };
  isOver = false;
  isSafe = false;
  mayAct = false;
  /** @type {number[]} */
  keys = [];

  /**
   * @param {number} seed Only a label here: the game draws its own random numbers.
   * @param {() => number} random
   * @param {{now: number, setTimeout: (callback: () => void, ms: number) => void}} clock
   * @param {(line: object) => void} write
   */
  constructor(seed, random, clock, write) {
    this.random = random;
    this.clock = clock;
    this.write = write;
    const { field, npcs } = this.layOut();
    this.field = field;
    this.npcs = npcs;
    write({
      event: "start",
      format: 1,
      seed,
      settings: SETTINGS,
      sides: field.cells.map((cell) => field.sides(cell)),
      blocked: field.cells.filter((cell) => !field.isFree(cell)),
      start: this.player,
      goals: [this.goal],
      npcs: npcs.map(({ at, period }) => ({ at, period_ms: period })),
    });
    this.rest();
    npcs.forEach((npc) => this.after(npc.period, () => this.think(npc)));
    this.after(SETTINGS["rules.time_limit_ms"], () => this.end("timeout"));
  }

  /** @returns {{field: Field, npcs: Npc[]}} */
  layOut() {
    const [width, height] = [SETTINGS["board.width"], SETTINGS["board.height"]];
    const draw = (/** @type {Cell[]} */ cells) => Math.floor(this.random() * cells.length);
    const inner = new Field(width, height, []).cells.slice(1, -1);
    const obstacles = Array.from({ length: SETTINGS["board.obstacles"] }, () => inner[draw(inner)]);
    const field = new Field(width, height, obstacles);
    const room = inner.filter(
      (at) => field.isFree(at) && apart(at, this.player) > 2 && apart(at, this.goal) > 2,
    );
    const spawns = Array.from({ length: SETTINGS["npc.count"] }, () => room.splice(draw(room), 1)[0]);
    if (!new Field(width, height, [...obstacles, ...spawns]).route(this.player, this.goal).length)
      return this.layOut();
    const period = () => Math.floor((this.random() + this.random()) * SETTINGS["npc.move_ms"]) + 100;
    return { field, npcs: spawns.map((at, index) => ({ index, at, home: at, period: period(), chases: 0 })) };
  }

  /** @type {(event: string, fields: object) => void} */
  log(event, fields) {
    this.write({ t: this.clock.now, event, ...fields });
  }

  /** @type {(ms: number, callback: () => void) => void} */
  after(ms, callback) {
    this.clock.setTimeout(() => this.isOver || callback(), ms);
  }

  /** @param {number} way */
  press(way) {
    if (this.keys.length < 3) this.keys.push(way);
    if (this.mayAct) this.act();
  }

  rest() {
    this.mayAct = false;
    this.after(SETTINGS["player.step_ms"], () => {
      this.mayAct = true;
      this.act();
    });
  }

  act() {
    const way = this.keys.shift();
    if (way === undefined) return;
    this.rest();
    const to = beside(this.player, way);
    if (!this.field.isFree(to)) return this.log("bump", { direction: WAYS[way].name });
    this.player = to;
    this.score.steps++;
    this.log("move", { to });
    if (apart(to, this.goal) === 0) return this.end("win");
    this.testContact();
  }

  /** @param {Npc} npc */
  think(npc) {
    this.after(npc.period, () => this.think(npc));
    if (npc.chases > 0 && SETTINGS["rules.chase"] === "committed") return;
    if (apart(npc.at, this.player) <= SETTINGS["npc.sight"]) {
      this.score.chases++;
      this.log("spot", { npc: npc.index });
      npc.chases++;
      return this.chase(npc, this.field.route(npc.at, this.player));
    }
    const to = beside(npc.at, Math.floor(this.random() * 4));
    if (this.field.isFree(to) && apart(to, npc.home) <= SETTINGS["npc.leash"]) this.place(npc, "wander", to);
  }

  /** @type {(npc: Npc, route: Cell[]) => void} */
  chase(npc, [to, ...rest]) {
    if (!to) return void npc.chases--;
    this.after(SETTINGS["npc.chase_ms"], () => {
      if (!rest.length) npc.home = to;
      this.chase(npc, rest);
      this.place(npc, "chase", to);
    });
  }

  /** @type {(npc: Npc, event: string, to: Cell) => void} */
  place(npc, event, to) {
    npc.at = to;
    this.log(event, { npc: npc.index, to });
    this.testContact();
  }

  testContact() {
    const reach = SETTINGS["rules.contact"] === "touch" ? 1 : 0;
    const npcs = this.npcs.filter((npc) => apart(npc.at, this.player) <= reach).map((npc) => npc.index);
    if (this.isSafe || !npcs.length) return;
    const damage = SETTINGS["rules.damage"] === "per-npc" ? npcs.length : 1;
    this.score.hearts = Math.max(0, this.score.hearts - damage);
    this.log("hit", { hearts: this.score.hearts, npcs });
    if (this.score.hearts === 0) return this.end("loss");
    this.isSafe = true;
    this.after(SETTINGS["player.invincible_ms"], () => {
      this.isSafe = false;
      this.testContact();
    });
  }

  /** @param {string} outcome */
  end(outcome) {
    this.isOver = true;
    this.log("end", { outcome, ...this.score });
  }
}
