// The controls and the clock of a replay.

import { showCast } from "./cast.js";
import { find, html, onLayout, setShown, setText } from "./dom.js";
import { LONG_MS, clamp, countUpTo, counted, grouped, seconds } from "./numbers.js";
import { Stage, showHearts } from "./stage.js";

/** On smaller cells than this, in pixels, the camera follows the player with larger ones. */
const SMALLEST_WHOLE = 9;
/** The width of a mark on the timeline, in pixels. */
const MARK_WIDTH = 24;

/** @type {Record<string, string>} */
const ACTIONS_BY_KEY = {
  " ": "toggle",
  Home: "start",
  End: "end",
  ArrowLeft: "back",
  ArrowRight: "forward",
  PageDown: "leapBack",
  PageUp: "leap",
  "[": "previousHit",
  "]": "nextHit",
  Escape: "close",
};

/**
 * A time on the clock of a game that lasts until `end`: `4.20 s`, or in a long game `1:05:04.20`.
 * @type {(t: number, end: number) => string}
 */
function clockTime(t, end) {
  if (end < LONG_MS) return seconds(t);
  return `${Math.floor(t / 3_600_000)}:${new Date(t % 3_600_000).toISOString().slice(14, 22)}`;
}

export class Player {
  /**
   * @param {HTMLElement} root
   * @param {import("./game.js").Game} game
   */
  constructor(root, game) {
    this.root = root;
    this.game = game;
    this.stage = new Stage(root, game);
    this.slider = find(root, ".timeline input", HTMLInputElement);
    this.speed = find(root, ".speed", HTMLSelectElement);
    this.t = 0;
    /** The request for the next frame, or 0 while paused. */
    this.frame = 0;
    this.isResultClosed = false;
    this.listen();
    this.load(game);
  }

  listen() {
    /** @type {Record<string, () => void>} */
    const actions = {
      toggle: () => (this.frame ? this.seek(this.t) : this.play()),
      again: () => (this.seek(0), this.play(), find(this.root, ".toggle", HTMLElement).focus()),
      close: () => ((this.isResultClosed = true), this.show(), this.root.focus({ preventScroll: true })),
      start: () => this.seek(0),
      end: () => this.seek(Infinity),
      back: () => this.step(-1),
      forward: () => this.step(1),
      leapBack: () => this.step(-10),
      leap: () => this.step(10),
      previousHit: () => this.seek(this.previousHit?.t ?? this.t),
      nextHit: () => this.seek(this.nextHit?.t ?? this.t),
    };
    for (const button of this.root.querySelectorAll("[data-action]")) {
      button.addEventListener("click", actions[button.getAttribute("data-action") ?? ""]);
    }
    this.listenToKeys(actions);
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.stage.canvas.addEventListener("click", actions.toggle);
    find(this.root, ".layers", HTMLElement).addEventListener("change", () => (this.layOut(), this.show()));
    onLayout(this.root, () => (this.layOut(), this.show()));
  }

  /**
   * The keys are the player's while it is in view, until a control in another part of the page is used. A
   * control that was reached by Tab keeps its own keys; one that was clicked does not.
   * @param {Record<string, () => void>} actions
   */
  listenToKeys(actions) {
    let [isInUse, wasClicked] = [false, false];
    addEventListener("focusin", ({ target }) => {
      isInUse = target instanceof Node && Boolean(this.root.parentElement?.contains(target));
    });
    addEventListener("pointerdown", () => (wasClicked = true));
    addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (key === "Tab") wasClicked = false;
      // Many keyboards make a bracket with AltGr or Option.
      const isShortcut = event.metaKey || ((event.altKey || event.ctrlKey) && !"[]".includes(key));
      if (!(key in ACTIONS_BY_KEY) || isShortcut || event.defaultPrevented) return;
      const { top, bottom } = this.root.getBoundingClientRect();
      const isFocused = target instanceof Node && this.root.contains(target);
      if (!isFocused && !(isInUse && bottom > 0 && top < innerHeight)) return;
      const ownUse = key === " " ? "button, select, [type=checkbox]" : "select";
      if (target instanceof Element && target.matches(ownUse)) {
        if (!wasClicked) return;
        this.root.focus({ preventScroll: true });
      }
      event.preventDefault();
      actions[ACTIONS_BY_KEY[key]]();
    });
  }

  /** @param {import("./game.js").Game} game */
  load(game) {
    const { end_ms: end, outcome, verdict, figures, failure } = game.data;
    this.game = this.stage.game = game;
    this.slider.max = String(end);
    find(this.root, ".result", HTMLElement).dataset.outcome = outcome;
    setText(this.root, ".verdict", verdict);
    setText(this.root, ".figures", figures);
    setText(this.root, ".failure", failure);
    setText(this.root, ".length", clockTime(end, end));
    find(this.root, ".clock", HTMLElement).style.minWidth = `${clockTime(end, end).length}ch`;
    showCast(find(this.root, ".cast", HTMLElement), game.cast, true);
    setShown(this.root, ".hit-buttons", this.hits.length > 0);
    this.layOut();
    this.seek(0);
  }

  layOut() {
    const { root, stage } = this;
    const width = Math.max(100, find(root, ".stage", HTMLElement).clientWidth);
    stage.fit([width, clamp(innerHeight - 370, 300, Math.max(340, 0.6 * width))]);
    /** @type {(name: string, isUseful: boolean) => boolean} */
    const option = (name, isUseful) => {
      const input = find(root, `input[name=${name}]`, HTMLInputElement);
      input.closest("label")?.toggleAttribute("hidden", !isUseful);
      return input.checked;
    };
    const [hasNpcs, isLarge] = [this.game.npcs.length > 0, stage.wholeCell < SMALLEST_WHOLE];
    stage.layers = {
      sight: option("sight", hasNpcs),
      routes: option("routes", hasNpcs),
      patrols: option("patrols", this.hasPatrols),
      trail: option("trail", true),
    };
    stage.closeCell = !option("whole", isLarge) && isLarge ? (width < 600 ? 18 : 24) : 0;
    this.markHits();
  }

  /** Hits whose marks would overlap share one, which goes to each of them in turn. */
  markHits() {
    const [strip, end] = [find(this.root, ".marks", HTMLElement), this.game.data.end_ms];
    const least = (MARK_WIDTH * end) / strip.clientWidth;
    /** @type {import("./game.js").Hit[][]} */
    const groups = [];
    for (const hit of this.hits) {
      const group = groups.at(-1);
      if (group && hit.t - group[0].t < least) group.push(hit);
      else groups.push([hit]);
    }
    const marks = groups.map((hits) => {
      const [{ t, hearts }, isAlone] = [hits[0], hits.length === 1];
      const label = isAlone
        ? `Hit at ${seconds(t)}, ${counted(hearts, "heart")} left`
        : `${hits.length} hits from ${seconds(t)}: click again for the next`;
      const attributes = { style: `left:${(100 * t) / end}%`, title: label, "aria-label": label };
      const mark = html("button", attributes, "×", html("small", {}, isAlone ? "" : String(hits.length)));
      mark.addEventListener("click", () => {
        this.seek(hits[(hits.findIndex((hit) => hit.t === this.t) + 1) % hits.length].t);
      });
      return mark;
    });
    strip.replaceChildren(...marks);
  }

  get hasPatrols() {
    return this.game.cast.patrols.length > 0;
  }

  /** The hits on the timeline, in order. */
  get hits() {
    return this.game.hits;
  }

  get previousHit() {
    return this.hits.findLast((hit) => hit.t < this.t);
  }

  get nextHit() {
    return this.hits.find((hit) => hit.t > this.t);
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
    let t = Math.floor(this.t);
    for (let left = Math.abs(turns); left > 0; left--) t = this.game.turnBeside(t, Math.sign(turns));
    this.seek(t);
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
    const [end, culprits, playing] = [game.data.end_ms, game.culpritsAt(t), this.frame !== 0];
    this.stage.draw(t, playing);
    this.slider.valueAsNumber = t;
    this.slider.style.setProperty("--done", `${(100 * t) / end}%`);
    this.slider.ariaValueText = seconds(t);
    root.classList.toggle("playing", playing);
    find(root, ".toggle", HTMLElement).ariaLabel = playing ? "Pause" : "Play";
    find(root, "[data-action=previousHit]", HTMLElement).ariaDisabled = String(!this.previousHit);
    find(root, "[data-action=nextHit]", HTMLElement).ariaDisabled = String(!this.nextHit);
    showHearts(root, game.heartsAt(t), game.data.hearts);
    setText(root, ".steps", grouped(game.player.movesBy(t)));
    setText(root, ".chases", grouped(countUpTo(game.spots, t)));
    setText(root, ".cell", `[${game.player.at(t, false).join(", ")}]`);
    setText(root, ".clock", clockTime(t, end));
    const names = culprits.map((npc) => game.cast.nameOf(npc));
    setText(root, ".culprits", `hit by NPC${names.length > 1 ? "s" : ""} ${names.join(", ")}`);
    setShown(root, ".culprits", culprits.length > 0);
    setShown(root, ".safe", game.invincibleFor(t) !== undefined);
    this.isResultClosed &&= t >= end;
    setShown(root, ".result", t >= end && !this.isResultClosed);
  }
}
