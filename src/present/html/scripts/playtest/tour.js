// What a tester is asked to play, and how the games leave the page.

import { html } from "../dom.js";

/**
 * @typedef {object} Plan As `playtest.rs` writes it.
 * @property {string} id
 * @property {string} scenario
 * @property {number} games
 * @property {boolean} hints Whether the NPCs' sight, routes and patrols are drawn.
 * @property {{name: string, label: string, settings: Record<string, any>, level: number | null}[]} difficulties
 * @property {string[]} levels
 * @property {import("../cast.js").CastData[]} [casts] One for each difficulty.
 * @typedef {{difficulty: number, seed: number}} Choice
 */

export class Tour {
  /**
   * @param {import("../../../../../web/mazesim.js").Engine} engine
   * @param {Plan} plan
   * @param {import("./logbook.js").Logbook} logbook
   */
  constructor(engine, plan, logbook) {
    this.engine = engine;
    this.plan = plan;
    this.logbook = logbook;
  }

  /** @param {Choice} choice */
  start({ difficulty, seed }) {
    const { name, settings, level } = this.plan.difficulties[difficulty];
    const options = { difficulty: name, settings, seed };
    return this.engine.start(level === null ? options : { ...options, level: this.plan.levels[level] });
  }

  /** The least played. So the difficulties take turns, and practice does not favour the later ones. */
  get nextDifficulty() {
    const played = this.plan.difficulties.map(() => 0);
    for (const { difficulty } of this.logbook.games) played[difficulty]++;
    return played.indexOf(Math.min(...played));
  }

  /** A seed that no other tester is likely to get. */
  drawSeed() {
    return crypto.getRandomValues(new Uint32Array(1))[0];
  }

  /** @param {Choice} choice */
  linkTo({ difficulty, seed }) {
    return `#${new URLSearchParams({ difficulty: this.plan.difficulties[difficulty].name, seed: String(seed) })}`;
  }

  /**
   * What a link asks for. It throws if the page cannot give that.
   * @param {string} query
   * @returns {Partial<Choice>}
   */
  readLink(query) {
    const asked = new URLSearchParams(query);
    const [name, seed] = [asked.get("difficulty")?.toLowerCase(), asked.get("seed")];
    const difficulty = this.plan.difficulties.findIndex((known) => known.name.toLowerCase() === name);
    if (name && difficulty < 0) throw new Error("The link names a difficulty that this page lacks.");
    if (seed !== null && !/^\d{1,15}$/.test(seed)) {
      throw new Error("The link’s seed is not a whole number of at most 15 digits.");
    }
    return { difficulty: name ? difficulty : undefined, seed: seed === null ? undefined : Number(seed) };
  }

  /**
   * Hands the browser one file with every game's trace, and returns its name.
   * @param {string} tester
   */
  download(tester) {
    const traces = this.logbook.games.map((entry) => {
      const game = this.start(entry);
      for (const [direction, t] of entry.keys) game.press(direction, t);
      game.advanceTo(entry.end);
      const trace = game.trace(tester);
      game.free();
      return trace;
    });
    const words = `${this.plan.scenario} ${tester}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["games"];
    const download = `${[...words.join("-")].slice(0, 60).join("")}.jsonl`;
    const href = URL.createObjectURL(new Blob(traces, { type: "application/jsonl" }));
    html("a", { href, download }).click();
    return download;
  }
}
