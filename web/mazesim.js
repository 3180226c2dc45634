// mazesim's engine for JavaScript. All rules are in mazesim.wasm; this only carries requests to it and replies
// back. mazesim.d.ts documents what it offers.

/** @typedef {(game: number, request: unknown) => any} Ask */

/** @type {typeof import("./mazesim.js").loadEngine} */
export async function loadEngine(wasm) {
  if (!wasm) {
    const response = await fetch(new URL("mazesim.wasm", import.meta.url));
    if (!response.ok) throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
    wasm = await response.arrayBuffer();
  }
  const ask = connect((await WebAssembly.instantiate(wasm)).instance);
  const unused = new FinalizationRegistry((/** @type {number} */ id) => ask(id, "free"));
  let started = 0;
  return {
    start({ seed = 0, settings = {}, ...others } = {}) {
      if (!Number.isSafeInteger(seed) || seed < 0) {
        throw new RangeError(`the seed is ${seed}, but must be a whole number from 0 to below 10^15`);
      }
      const assignments = Object.entries(settings).map(
        ([key, value]) => `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`,
      );
      const id = ++started;
      const game = startGame((request) => ask(id, request), { ...others, seed, settings: assignments });
      unused.register(game, id);
      return game;
    },
  };
}

/** @type {(instance: WebAssembly.Instance) => Ask} */
function connect({ exports }) {
  const { memory, buffer, answer } =
    /** @type {{memory: WebAssembly.Memory, buffer(length: number): number, answer(): number}} */ (exports);
  /** @param {number} length */
  const bytes = (length) => {
    // This call may grow the memory, which replaces `memory.buffer`.
    const address = buffer(length) >>> 0;
    return new Uint8Array(memory.buffer, address, length);
  };
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  return (game, request) => {
    const encoded = encoder.encode(JSON.stringify([game, request]));
    bytes(encoded.length).set(encoded);
    const { ok, error } = JSON.parse(decoder.decode(bytes(answer())));
    if (error) throw new Error(error);
    return ok;
  };
}

/** @type {(t: number) => number} */
function toTick(t) {
  if (!Number.isSafeInteger(Math.floor(t)))
    throw new RangeError(`the time is ${t}, but must be milliseconds`);
  // A frame's time stamp may lie just before the start.
  return Math.max(0, Math.floor(t));
}

/** @type {(ask: (request: unknown) => any, options: object) => import("./mazesim.js").Game} */
function startGame(ask, options) {
  let state = ask({ start: options });
  const layout = JSON.parse(ask({ trace: null }).split("\n", 1)[0]);
  /** @type {{npcs: any[], patrols: import("./mazesim.js").Patrol[]}} */
  const { npcs, patrols } = ask("roster");
  /** @type {import("./mazesim.js").Game} */
  const game = {
    layout,
    roster: npcs.map((npc) => ({ ...npc, patrol: patrols[npc.patrol] ?? null })),
    get state() {
      return state;
    },
    advanceTo: (t) => (state = ask({ advance: toTick(t) })),
    press: (direction, t = game.state.t + 1) => (state = ask({ press: [direction, toTick(t)] })),
    repeat: (direction, t = game.state.t + 1) => (state = ask({ repeat: [direction, toTick(t)] })),
    keys: () => ask("keys"),
    trace: (player) => ask({ trace: player?.toWellFormed() ?? null }),
    free: () => void ask("free"),
  };
  return game;
}
