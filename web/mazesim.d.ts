/** `[col, row]`, from `[0, 0]` at the top left. */
export type Cell = [number, number];
export type Direction = "up" | "right" | "down" | "left";
/** A setting's value, as in a scenario file. */
export type Value = number | boolean | string | Value[];

/**
 * Loads the engine. A browser fetches `mazesim.wasm` from beside this module. Elsewhere, pass that file's bytes.
 */
export function loadEngine(wasm?: BufferSource): Promise<Engine>;

export interface Engine {
  /** Sets up a game at tick 0. Bad options throw an `Error` that names the cause. */
  start(options?: Options): Game;
}

export interface Options {
  /** A whole number below 10^15. It gives the same game as on the command line. The default is 0. */
  seed?: number;
  /** The text of a scenario file. Without it, every setting has its default. */
  scenario?: string;
  /** One of the scenario's difficulties, by default its first. Without a scenario, it only labels the trace. */
  difficulty?: string;
  /**
   * Overrides by dotted name, such as `{"npc.count": 20, "npc.kind.guard.patrol": [[0, 2], [9, 2]]}`.
   * `board.grid` takes the text of a level file.
   */
  settings?: Record<string, Value>;
  /** What `mazesim board` writes as text for `board.file`. It stands in for that file. */
  level?: string;
}

/** A game has no clock. Every `t` is the caller's time in milliseconds since the start, rounded down. */
export interface Game {
  readonly layout: Layout;
  /** Who the NPCs are, in the order of `state.npcs`. It does not change. */
  readonly roster: Npc[];
  /** How things stand. It is also what the next three methods return. */
  readonly state: State;
  /** Lets time pass up to and including tick `t`. */
  advanceTo(t: number): State;
  /**
   * Takes a key pressed at tick `t`, by default the next one. A key that comes too early takes effect at the
   * first tick allowed, and up to three wait.
   */
  press(direction: Direction, t?: number): State;
  /** As `press`, for the repeat of a held key. Repeats don't pile up. */
  repeat(direction: Direction, t?: number): State;
  /** Each step and bump so far, with its tick. Pressing these in a new game with the same options repeats it. */
  keys(): [Direction, number][];
  /** The game so far as a trace, in JSON Lines. One that is still running ends there as `abandoned`. */
  trace(player?: string): string;
  /** Gives the game's memory back at once. Otherwise that happens when it is garbage collected. */
  free(): void;
}

/** What does not change during a game: the first line of its trace. */
export interface Layout {
  seed: number;
  difficulty?: string;
  /** Every setting that applies, with defaults filled in. */
  settings: Record<string, Value>;
  width: number;
  height: number;
  /** For each cell, row by row, the sum of up 1, right 2, down 4 and left 8 for its open sides. */
  sides: number[];
  blocked: Cell[];
  start: Cell;
  goals: Cell[];
  /** Only an NPC of a kind has more than the first two fields here. The game's `roster` has everybody's values. */
  npcs: {
    at: Cell;
    period_ms: number;
    kind?: string;
    sight?: number;
    chase_ms?: number;
    leash?: number | "none";
    patrol?: Cell[];
  }[];
}

/** How one NPC behaves. Two of one kind may differ, if their level says so. */
export interface Npc {
  /** The name of its kind, in lower case. An ordinary NPC has none. */
  kind: string | null;
  /** It spots a player who is at most so many columns and so many rows away. */
  sight: number;
  /** The setting from which its `period_ms` in the layout is drawn. */
  moveMs: number;
  /** The time between the steps of its chases. */
  chaseMs: number;
  /** How far from home it wanders. It is `null` if there is no limit, or if it patrols. */
  leash: number | null;
  /** What it walks in place of wandering. */
  patrol: Patrol | null;
}

export interface Patrol {
  /** After the last comes the first. */
  waypoints: Cell[];
  /** Every cell of one round, from the first waypoint and back to it. */
  cells: Cell[];
}

export interface State {
  /** The tick. It stops at the end of the game. */
  t: number;
  /** The first tick at which the player may act again. */
  readyAt: number;
  player: Cell;
  hearts: number;
  invincible: boolean;
  /** The latest hit, with the hearts that it left and the indexes of the NPCs that did it. */
  hit: { t: number; hearts: number; npcs: number[] } | null;
  npcs: Cell[];
  /** The running chases, each with the cells that it has still to reach. */
  routes: { npc: number; route: Cell[] }[];
  mood: { name: "hint" | "ouch" | "hello" | "cheer"; words: string } | null;
  steps: number;
  /** How often an NPC has spotted the player. */
  chases: number;
  outcome: "win" | "loss" | "timeout" | null;
}
