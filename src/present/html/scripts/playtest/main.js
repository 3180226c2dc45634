// The playtest page: it goes from the lobby into a game, pauses, and comes back.

import { loadEngine } from "../../../../../web/mazesim.js";
import { showCast } from "../cast.js";
import { find, html, pageData, setText } from "../dom.js";
import { clamp, grouped } from "../numbers.js";
import { Stage, showHearts } from "../stage.js";
import { Lobby } from "./lobby.js";
import { Logbook } from "./logbook.js";
import { Round } from "./round.js";
import { steerByKeys, steerByTouch } from "./steering.js";
import { Tour } from "./tour.js";

/** On smaller cells than this, in pixels, the camera follows the player with larger ones. */
const SMALLEST_PLAYABLE = 15;
/** Just after a game, a touch or key that was meant for it must not start the next. */
const SETTLE_MS = 600;

class Playtest {
  /** @param {Tour} tour */
  constructor(tour) {
    this.tour = tour;
    this.lobby = new Lobby(tour, (choice) => this.play(choice));
    /** Until the first game, a board that will not be played shows what to expect. */
    this.round = new Round(
      tour.start({ difficulty: this.lobby.difficulty, seed: 0 }),
      tour.plan.casts?.[this.lobby.difficulty],
    );
    /** @type {import("./logbook.js").Entry} */
    this.entry = { began: 0, difficulty: this.lobby.difficulty, seed: 0, keys: [], end: 0, outcome: "" };
    this.stage = new Stage(document.body, this.round.view);
    const { hints, casts } = tour.plan;
    this.stage.layers = { sight: hints, routes: hints, patrols: hints, trail: true };
    this.whole = find(document, "input[name=whole]", HTMLInputElement);
    this.frame = 0;
    /** The wall clock's time until which the lobby takes no key. */
    this.settlesAt = 0;
    this.mode = "welcome";
    if (casts) setText(document, ".verdict", "Reach the flag. Keep away from the others.");
    else if (this.round.view.npcs.length === 0) setText(document, ".verdict", "Find the way to the flag.");
    this.nameKinds();
    this.listen();
    this.layOut();
    this.lobby.focus();
  }

  /** One of `welcome`, `playing`, `paused` and `over`. The styles show what belongs to each. */
  get mode() {
    return document.body.dataset.mode ?? "";
  }

  set mode(mode) {
    document.body.dataset.mode = mode;
  }

  listen() {
    const area = find(document, ".stage", HTMLElement);
    /** @type {import("./steering.js").Steer} */
    const steer = (direction, isDown, wallTime) => {
      if (this.mode === "playing") this.round[isDown ? "press" : "release"](direction, wallTime);
    };
    steerByKeys(steer, () => this.mode === "playing");
    steerByTouch(find(document, ".pad", HTMLElement), true, steer);
    steerByTouch(area, false, steer);
    addEventListener("keydown", (event) => this.onKey(event));
    find(document, ".pause-game", HTMLElement).addEventListener("click", () => this.pause());
    find(document, ".resume", HTMLElement).addEventListener("click", () => this.resume());
    find(document, ".give-up", HTMLElement).addEventListener("click", () => this.finish());
    document.addEventListener("visibilitychange", () => document.hidden && this.pause());
    addEventListener("blur", () => this.pause());
    addEventListener("pagehide", () => this.pause());
    this.whole.addEventListener("change", () => this.layOut());
    new ResizeObserver(() => this.layOut()).observe(area);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.layOut());
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, target } = event;
    const isOnControl = target instanceof Element && target.matches("button, input, a");
    const [confirms, pauses] = [[" ", "Enter"].includes(key), ["p", "P", "Escape"].includes(key)];
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (this.mode === "playing" && (pauses || key === " ")) {
      event.preventDefault();
      if (!event.repeat) this.pause();
    } else if (confirms && (event.repeat || event.timeStamp < this.settlesAt)) {
      event.preventDefault();
    } else if (this.mode === "paused") {
      if (!event.repeat && (pauses || (confirms && !isOnControl))) this.resume();
    } else if (this.mode !== "playing" && confirms && !isOnControl) {
      event.preventDefault();
      this.lobby.form.requestSubmit();
    }
  }

  /** @param {import("./tour.js").Choice} choice */
  play(choice) {
    try {
      const game = this.tour.start(choice);
      this.round.game.free();
      this.round = new Round(game, this.tour.plan.casts?.[choice.difficulty]);
    } catch (error) {
      return this.lobby.complain(error);
    }
    this.entry = { ...choice, began: Date.now(), keys: [], end: 0, outcome: "abandoned" };
    this.note();
    this.lobby.refresh(this.entry);
    this.stage.game = this.round.view;
    this.nameKinds();
    this.resume();
    this.layOut();
  }

  nameKinds() {
    showCast(find(document, ".cast", HTMLElement), this.round.view.cast, this.tour.plan.hints);
  }

  /** Writes the game so far into the logbook. */
  note() {
    const { game } = this.round;
    this.entry = {
      ...this.entry,
      keys: game.keys(),
      end: game.state.t,
      outcome: game.state.outcome ?? "abandoned",
    };
    this.tour.logbook.note(this.entry);
  }

  resume() {
    this.mode = "playing";
    find(document, ".stage", HTMLElement).focus({ preventScroll: true });
    this.round.resume();
    let hitsShown = this.round.view.hits.length;
    const onFrame = () => {
      this.round.advance();
      if (this.round.game.state.outcome) return this.finish();
      this.draw();
      if (this.round.view.hits.length > hitsShown) this.shake();
      hitsShown = this.round.view.hits.length;
      this.frame = requestAnimationFrame(onFrame);
    };
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(onFrame);
  }

  pause() {
    if (this.mode !== "playing") return;
    if (this.round.game.state.outcome) return this.finish();
    cancelAnimationFrame(this.frame);
    this.mode = "paused";
    this.note();
    find(document, ".resume", HTMLElement).focus({ preventScroll: true });
  }

  finish() {
    cancelAnimationFrame(this.frame);
    this.mode = "over";
    this.note();
    this.draw();
    this.lobby.showResult(this.entry, this.round.game.state);
    this.lobby.focus();
    this.settlesAt = performance.now() + SETTLE_MS;
    find(document, ".lobby", HTMLElement).animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
    if (this.entry.outcome === "loss") this.shake();
    this.throwConfetti(this.entry.outcome === "win" ? 36 : 0);
  }

  shake() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    find(document, ".frame", HTMLElement).animate({ translate: ["-4px 2px", "4px -2px", "-2px", "0"] }, 160);
  }

  /** @param {number} length */
  throwConfetti(length) {
    const scraps = Array.from({ length }, () =>
      html("i", { style: `--across:${Math.random()};--late:${Math.random()}` }),
    );
    find(document, ".confetti", HTMLElement).replaceChildren(...scraps);
  }

  layOut() {
    const { stage } = this;
    const { clientWidth, clientHeight } = find(document, ".stage", HTMLElement);
    stage.fit([Math.max(60, clientWidth), Math.max(60, clientHeight)]);
    const isLarge = stage.wholeCell < SMALLEST_PLAYABLE;
    this.whole.closest("label")?.toggleAttribute("hidden", !isLarge);
    const fillingCell = Math.floor((clientHeight - 6) / stage.game.board.height);
    stage.closeCell =
      isLarge && !this.whole.checked && this.mode !== "welcome"
        ? clamp(fillingCell, clientWidth < 700 ? 19 : 24, 26)
        : 0;
    this.draw();
  }

  draw() {
    const { state, layout } = this.round.game;
    const limit = Number(layout.settings["rules.time_limit_ms"]);
    this.stage.draw(state.t, this.mode === "playing");
    showHearts(document, state.hearts, Number(layout.settings["player.hearts"]));
    setText(document, ".difficulty", this.tour.plan.difficulties[this.entry.difficulty].label);
    setText(document, ".steps", grouped(state.steps));
    const isLate = limit - state.t <= 60_000;
    setText(
      document,
      ".clock",
      `${((isLate ? limit - state.t : state.t) / 1000).toFixed(1)} s${isLate ? " left" : ""}`,
    );
  }
}

/** @type {(packed: string) => Response} */
function inflate(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

const carried = pageData();
const [engine, plan] = await Promise.all([
  inflate(carried.engine).arrayBuffer().then(loadEngine),
  inflate(carried.plan).json(),
]);
new Playtest(new Tour(engine, plan, new Logbook(plan.id)));
