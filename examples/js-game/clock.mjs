// Fake timers: time stands still while code runs, and jumps to the next timer that is due.

export class FakeClock {
  now = 0;
  /** @type {{due: number, callback: () => void}[]} */
  #timers = [];

  /** @type {(callback: () => void, ms: number) => void} */
  setTimeout(callback, ms) {
    // As in a browser, timers that are due together fire in the order in which they were set.
    const due = this.now + ms;
    const place = this.#timers.findLastIndex((timer) => timer.due <= due) + 1;
    this.#timers.splice(place, 0, { due, callback });
  }

  /** @param {() => boolean} isDone */
  runUntil(isDone) {
    for (let timer; !isDone() && (timer = this.#timers.shift());) {
      this.now = timer.due;
      timer.callback();
    }
  }
}
