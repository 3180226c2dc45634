// What a tester sees between games: the last result, the choice of the next game, and saving.

import { find, html, setShown, setText } from "../dom.js";
import { counted, seconds } from "../numbers.js";

/** @type {Record<string, {verdict: string, sign: string}>} */
const ENDINGS = {
  win: { verdict: "You made it!", sign: "✓" },
  loss: { verdict: "Caught!", sign: "×" },
  timeout: { verdict: "Out of time", sign: "×" },
  abandoned: { verdict: "You gave up", sign: "–" },
};
/** Only the latest games have a pip. */
const MOST_PIPS = 30;

export class Lobby {
  /**
   * @param {import("./tour.js").Tour} tour
   * @param {(choice: import("./tour.js").Choice) => void} onPlay
   */
  constructor(tour, onPlay) {
    this.tour = tour;
    this.form = find(document, ".next", HTMLFormElement);
    this.name = find(document, ".saving input", HTMLInputElement);
    this.name.value = tour.logbook.tester;
    this.radios = tour.plan.difficulties.map(({ label }) => {
      const radio = Object.assign(document.createElement("input"), { type: "radio", name: "difficulty" });
      find(this.form, ".difficulties", HTMLElement).append(html("label", {}, radio, html("span", {}, label)));
      return radio;
    });
    setShown(this.form, ".difficulties", this.radios.length > 1);
    /**
     * The seed that a link asked for, until it has been played.
     * @type {number | undefined}
     */
    this.seed = undefined;
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const choice = { difficulty: this.difficulty, seed: this.seed ?? tour.drawSeed() };
      // Otherwise a reload would offer the same seed again.
      if (location.hash || this.seed !== undefined) history.replaceState(null, "", location.pathname);
      this.seed = undefined;
      this.say("");
      onPlay(choice);
    });
    this.listenToSaving();
    addEventListener("hashchange", () => this.followLink());
    addEventListener("storage", () => (tour.logbook.load(), this.refresh()));
    this.offerNext();
    this.followLink();
  }

  get difficulty() {
    return this.radios.findIndex((radio) => radio.checked);
  }

  set difficulty(index) {
    this.radios[index].checked = true;
    this.radios[index].parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  listenToSaving() {
    const { logbook } = this.tour;
    this.name.addEventListener("input", () => (logbook.tester = this.name.value));
    find(document, ".saving", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      logbook.load();
      this.say(`Saved as ${this.tour.download(this.name.value.trim())}. Please send that file back.`);
    });
    find(document, ".clear", HTMLElement).addEventListener("click", () => {
      const confirmation = html("button", {}, "Delete");
      confirmation.addEventListener("click", () => (logbook.clear(), location.reload()));
      this.say(`Delete ${counted(logbook.games.length, "game")} from this browser? `, confirmation);
    });
  }

  followLink() {
    try {
      const { difficulty, seed } = this.tour.readLink(location.hash.slice(1) || location.search);
      this.difficulty = difficulty ?? this.difficulty;
      this.seed = seed;
    } catch (error) {
      this.seed = undefined;
      this.complain(error);
    }
    this.refresh();
  }

  offerNext() {
    this.difficulty = this.tour.nextDifficulty;
    this.refresh();
  }

  /** Moves the focus to where Enter starts the next game. */
  focus() {
    find(this.form, "button", HTMLElement).focus({ preventScroll: true });
  }

  /** @param {(string | Node)[]} parts */
  say(...parts) {
    find(document, ".notice", HTMLElement).replaceChildren(...parts);
  }

  /** @param {unknown} error */
  complain(error) {
    this.say(error instanceof Error ? error.message : String(error));
  }

  /**
   * @param {import("./logbook.js").Entry} entry
   * @param {import("./view.js").State} state
   */
  showResult(entry, { t, steps, chases }) {
    const { plan, logbook } = this.tour;
    const { games } = logbook;
    const streak = games.length - 1 - games.findLastIndex(({ outcome }) => outcome !== "win");
    find(document, ".outcome", HTMLElement).dataset.outcome = entry.outcome;
    setText(
      document,
      ".verdict",
      ENDINGS[entry.outcome].verdict + (streak > 1 ? ` ${streak} in a row.` : ""),
    );
    const { label } = plan.difficulties[entry.difficulty];
    const figures = [label, seconds(t), counted(steps, "step"), counted(chases, "chase")].join(" · ");
    const link = html(
      "a",
      { href: this.tour.linkTo(entry), title: "A link to this board" },
      `seed ${entry.seed}`,
    );
    find(document, ".figures", HTMLElement).replaceChildren(`${figures} · `, link);
    this.offerNext();
  }

  /** @param {import("./logbook.js").Entry} [running] The game that is being played. */
  refresh(running) {
    const { plan, logbook } = this.tour;
    const games = logbook.games.filter(({ began }) => began !== running?.began);
    const [played, isDone] = [games.length, games.length >= plan.games];
    const wins = games.filter(({ outcome }) => outcome === "win").length;
    const pips = games.map(({ outcome }) => html("i", { "data-outcome": outcome }, ENDINGS[outcome].sign));
    while (pips.length < Math.min(plan.games, MOST_PIPS)) pips.push(html("i"));
    find(document, ".pips", HTMLElement).replaceChildren(...pips.slice(-MOST_PIPS));
    setText(document, ".tally", `${isDone ? played : `${played} of ${plan.games}`} played, ${wins} won`);
    const next = isDone ? "Play one more" : `Play game ${played + 1}`;
    setText(this.form, "button", this.seed === undefined ? next : `Play seed ${this.seed}`);
    setText(document, ".save", `Save ${counted(played, "game")}`);
    setShown(document, ".saving", played > 0);
    setShown(document, ".privacy", played === 0);
    setShown(document, ".thanks", isDone);
    setShown(document, ".unkept", !logbook.isKept);
    document.body.classList.toggle("done", isDone);
  }
}
