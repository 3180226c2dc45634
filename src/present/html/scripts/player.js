// The controls and the clock of a replay.

import { find, html, onLayout, setShown, setText } from "./dom.js";
import { clamp, countUpTo, counted, grouped, seconds } from "./numbers.js";
import { Stage } from "./stage.js";

/** More hearts than this are shown as a number. */
const HEARTS_DRAWN = 8;

export class Player {
  /**
   * @param {HTMLElement} root
   * @param {import("./game.js").Game} game
   */
  constructor(root, game) {
    this.root = root;
    this.stage = new Stage(root, game);
    this.slider = find(root, ".timeline input", HTMLInputElement);
    this.speed = find(root, ".speed", HTMLSelectElement);
    this.t = 0;
    /** The request for the next frame, or 0 while paused. */
    this.frame = 0;
    this.listen();
    this.load(game);
  }

  get game() {
    return this.stage.game;
  }

  listen() {
    /** @type {Record<string, () => void>} */
    const actions = {
      toggle: () => (this.frame ? this.seek(this.t) : this.play()),
      again: () => (this.seek(0), this.play(), find(this.root, ".toggle", HTMLElement).focus()),
      start: () => this.seek(0),
      end: () => this.seek(Infinity),
      back: () => this.step(-1),
      forward: () => this.step(1),
      leapBack: () => this.step(-10),
      leap: () => this.step(10),
    };
    for (const button of this.root.querySelectorAll("[data-action]")) {
      button.addEventListener("click", actions[button.getAttribute("data-action") ?? ""]);
    }
    /** @type {Record<string, string>} */
    const keys = {
      " ": "toggle",
      Home: "start",
      End: "end",
      ArrowLeft: "back",
      ArrowRight: "forward",
      PageDown: "leapBack",
      PageUp: "leap",
    };
    this.root.addEventListener("keydown", (event) => {
      const ownUse = event.key === " " ? "button, select, [type=checkbox]" : "select";
      const taken = event.target instanceof Element && event.target.matches(ownUse);
      if (taken || event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
      event.preventDefault();
      actions[keys[event.key]]();
    });
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.stage.canvas.addEventListener("click", actions.toggle);
    find(this.root, ".layers", HTMLElement).addEventListener("change", () => this.show());
    onLayout(this.root, () => (this.stage.measure(), this.show()));
  }

  /** @param {import("./game.js").Game} game */
  load(game) {
    const { end_ms: end, outcome, verdict, figures } = game.data;
    this.stage.game = game;
    this.stage.measure();
    this.slider.max = String(end);
    const marks = game.hits.times.map((t, hit) => {
      const label = `Hit at ${seconds(t)}, ${counted(game.hits.hearts[hit], "heart")} left`;
      const mark = html(
        "button",
        { style: `left:${(100 * t) / end}%`, title: label, "aria-label": label },
        "×",
      );
      mark.addEventListener("click", () => this.seek(t));
      return mark;
    });
    find(this.root, ".marks", HTMLElement).replaceChildren(...marks);
    find(this.root, ".result", HTMLElement).dataset.outcome = outcome;
    setText(this.root, ".verdict", verdict);
    setText(this.root, ".figures", figures);
    setText(this.root, ".length", seconds(end));
    this.seek(0);
  }

  /**
   * Pauses at a tick.
   * @param {number} t
   */
  seek(t) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.t = clamp(Math.floor(t), 0, this.game.data.end_ms);
    this.show();
  }

  /**
   * Goes some of the player's turns forward or back.
   * @param {number} turns
   */
  step(turns) {
    const turn = this.game.data.step_ms;
    this.seek(((turns > 0 ? Math.floor : Math.ceil)(this.t / turn) + turns) * turn);
  }

  play() {
    const end = this.game.data.end_ms;
    if (this.t >= end) this.t = 0;
    let before = performance.now();
    /** @param {number} now */
    const advance = (now) => {
      // A hidden tab gets no frames, and should come back where it left off.
      this.t += clamp(now - before, 0, 250) * Number(this.speed.value);
      before = now;
      if (this.t >= end) return this.seek(end);
      this.frame = requestAnimationFrame(advance);
      this.show();
    };
    advance(before);
  }

  show() {
    const { root, game, t } = this;
    const [hearts, all, playing] = [game.heartsAt(t), game.data.hearts, this.frame !== 0];
    this.stage.draw(t, playing);
    this.slider.valueAsNumber = t;
    this.slider.style.setProperty("--done", `${(100 * t) / game.data.end_ms}%`);
    this.slider.ariaValueText = seconds(t);
    root.classList.toggle("playing", playing);
    find(root, ".toggle", HTMLElement).ariaLabel = playing ? "Pause" : "Play";
    const icons = find(root, ".hearts", HTMLElement);
    icons.ariaLabel = `${hearts} of ${counted(all, "heart")}`;
    setText(
      root,
      ".hearts",
      all > HEARTS_DRAWN ? `♥︎ ${hearts}` : "♥︎".repeat(hearts) + "♡".repeat(all - hearts),
    );
    setText(root, ".steps", grouped(game.player.movesBy(t)));
    setText(root, ".chases", grouped(countUpTo(game.spots, t)));
    setText(root, ".cell", `[${game.player.at(t, false).join(", ")}]`);
    setText(root, ".clock", seconds(t));
    setShown(root, ".safe", hearts > 0 && game.invincibleFor(t) !== undefined);
    setShown(root, ".result", t >= game.data.end_ms);
  }
}
