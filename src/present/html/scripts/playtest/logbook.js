// A tester's games, kept in the browser. A game is kept as its keys, from which the engine plays it again.

/**
 * @typedef {object} Entry
 * @property {number} began The wall clock's time, which orders the games.
 * @property {number} difficulty Its place in the plan.
 * @property {number} seed
 * @property {[import("../../../../../web/mazesim.js").Direction, number][]} keys
 * @property {number} end The last tick.
 * @property {string} outcome It is `abandoned` from the start, so that no way of leaving loses the game.
 */

export class Logbook {
  /** @param {string} id Tells this playtest from others that share the browser's storage. */
  constructor(id) {
    this.prefix = `mazesim ${id} `;
    /** @type {Map<string, any>} */
    this.items = new Map();
    /** Whether all of it will survive a reload. Storage may be forbidden, or full. */
    this.isKept = true;
    this.load();
  }

  /** Each game is an item of its own, so that two tabs don't overwrite each other. */
  load() {
    this.attempt(() => {
      const stored = Object.entries(localStorage).filter(([key]) => key.startsWith(this.prefix));
      if (this.isKept) this.items.clear();
      for (const [key, text] of stored) this.items.set(key, JSON.parse(text));
    });
  }

  /** @param {() => void} useStorage */
  attempt(useStorage) {
    try {
      useStorage();
    } catch {
      this.isKept = false;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  put(key, value) {
    this.items.set(this.prefix + key, value);
    this.attempt(() => localStorage.setItem(this.prefix + key, JSON.stringify(value)));
  }

  /** @returns {Entry[]} */
  get games() {
    const games = [...this.items].filter(([key]) => key.startsWith(`${this.prefix}game `));
    return games.map(([, entry]) => entry).sort((a, b) => a.began - b.began);
  }

  /** @param {Entry} entry */
  note(entry) {
    this.put(`game ${entry.began}`, entry);
  }

  /** @returns {string} */
  get tester() {
    return this.items.get(`${this.prefix}tester`) ?? "";
  }

  set tester(name) {
    this.put("tester", name);
  }

  clear() {
    this.attempt(() => [...this.items.keys()].forEach((key) => localStorage.removeItem(key)));
    this.items.clear();
  }
}
