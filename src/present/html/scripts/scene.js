// Draws what moves in a game: the trail, sight, chase routes, the NPCs and the player.

import { onCell, paint } from "./board.js";
import { colourOf, letterOf, shapeOf, writeOn } from "./looks.js";
import { greatest } from "./numbers.js";

/**
 * @typedef {object} Shown What the drawing asks of a game, be it recorded or still being played.
 * @property {import("./board.js").BoardData} board
 * @property {import("./game.js").Track} player
 * @property {import("./game.js").Track[]} npcs
 * @property {import("./cast.js").Cast} cast
 * @property {number[]} sights How far each NPC sees.
 * @property {import("./game.js").Hit[]} hits
 * @property {(t: number) => number} heartsAt
 * @property {(t: number) => number | undefined} invincibleFor
 * @property {(t: number) => {name: string, words: string} | undefined} moodAt
 * @property {(t: number) => {npc: number, cols: number[], rows: number[]}[]} chasesAt
 * @property {(t: number) => number[]} culpritsAt
 */

/**
 * @typedef {object} Scene
 * @property {import("./board.js").Pen} pen
 * @property {import("./board.js").Camera} camera
 * @property {import("./board.js").Palette} palette
 * @property {Shown} game
 * @property {number} t
 * @property {boolean} sliding Whether the game is running, so that figures slide between cells.
 */

/** A frame draws at most this many steps of the trail, so that long games stay smooth. */
const TRAIL_STEPS = 5000;
const BLINK_MS = 100;
/** However small the cells are, figures keep these sizes, in pixels. */
const [SMALLEST_NPC, SMALLEST_OF_KIND, SMALLEST_PLAYER, SMALLEST_AT_HIT] = [4, 9, 14, 20];

const NPC_EYES = {
  calm: new Path2D("M-.16 0v.06M.16 0v.06"),
  chasing: new Path2D("M-.24 -.06l.14 .09M.24 -.06l-.14 .09M-.08 .23h.16"),
};
const OPEN_EYES = "M-.14 -.12v.06M.14 -.12v.06";
/** @type {Record<string, Path2D>} */
const FACES = {
  calm: new Path2D(`${OPEN_EYES}M-.13 .12q.13 .12 .26 0`),
  hint: new Path2D(`${OPEN_EYES}M-.08 .17l.18 -.04`),
  ouch: new Path2D("M-.22 -.17l.13 .08l-.13 .08M.22 -.17l-.13 .08l.13 .08M-.1 .2q.1 -.1 .2 0"),
  hello: new Path2D("M-.22 -.07h.13M.22 -.07h-.13M0 .14v.05"),
  cheer: new Path2D("M-.23 -.06q.08 -.16 .16 0M.23 -.06q-.08 -.16 -.16 0M-.17 .09q.17 .3 .34 0z"),
  out: new Path2D("M-.22 -.17l.14 .14m0 -.14l-.14 .14M.22 -.17l-.14 .14m0 -.14l.14 .14M-.1 .18h.2"),
};
const CROSS = new Path2D("M-.2 -.2l.4 .4M.2 -.2l-.4 .4");
/** The star behind an NPC that has just hit the player. */
const BURST = new Path2D();
for (let corner = 0; corner < 20; corner++) {
  const [angle, radius] = [(corner * Math.PI) / 10, corner % 2 ? 0.58 : 0.82];
  BURST.lineTo(radius * Math.sin(angle), -radius * Math.cos(angle));
}

/** @type {(scene: Scene, at: number[], reach: number) => boolean} */
function isInView({ camera: { left, top, cell, width, height } }, [col, row], reach) {
  const across = col + 1 + reach > left && col - reach < left + width / cell;
  return across && row + 1 + reach > top && row - reach < top + height / cell;
}

/** @type {(scene: Scene) => void} */
export function drawTrail({ pen, camera, palette, game, t, sliding }) {
  const { cols, rows } = game.player;
  const steps = game.player.movesBy(t);
  // Single steps cannot be seen on tiny cells, so there the whole trail is drawn more coarsely.
  const stride = camera.cell < 3 ? Math.ceil(cols.length / TRAIL_STEPS) : 1;
  paint(pen, palette.player, 0.42, () => {
    pen.lineWidth = Math.max(0.16, 1.5 / camera.cell);
    for (let step = Math.max(0, steps - stride * TRAIL_STEPS); step <= steps; step += stride) {
      pen.lineTo(cols[step] + 0.5, rows[step] + 0.5);
    }
    const [col, row] = game.player.at(t, sliding);
    pen.lineTo(col + 0.5, row + 0.5);
    pen.stroke();
  });
}

/** @type {(scene: Scene) => void} */
export function drawCrosses(scene) {
  const { pen, camera, palette, game, t } = scene;
  for (const hit of game.hits.filter((hit) => hit.t <= t)) {
    const at = game.player.at(hit.t, false);
    if (!isInView(scene, at, 0)) continue;
    onCell(pen, camera, at, 12, () =>
      paint(pen, palette.heart, 1, () => {
        pen.lineWidth = 0.15;
        pen.stroke(CROSS);
      }),
    );
  }
}

/** @type {(scene: Scene) => void} */
export function drawSight(scene) {
  const { pen, camera, palette, game, t, sliding } = scene;
  /** @type {Record<string, Path2D>} */
  const byColour = {};
  game.npcs.forEach((npc, index) => {
    const [at, sight] = [npc.at(t, sliding), game.sights[index]];
    if (!isInView(scene, at, sight)) return;
    const squares = (byColour[colourOf(game.cast.lookOf(index))] ??= new Path2D());
    squares.roundRect(at[0] - sight, at[1] - sight, 2 * sight + 1, 2 * sight + 1, 0.25);
  });
  for (const [colour, squares] of Object.entries(byColour)) {
    paint(pen, palette[colour], 0.11, () => pen.fill(squares));
    paint(pen, palette[colour], camera.cell < 6 ? 0 : 0.28, () => {
      pen.lineWidth = 1 / camera.cell;
      pen.stroke(squares);
    });
  }
}

/** @type {(scene: Scene) => void} */
export function drawRoutes({ pen, camera, palette, game, t, sliding }) {
  const line = Math.max(0.11, 1.5 / camera.cell);
  for (const { npc, cols, rows } of game.chasesAt(t)) {
    paint(pen, palette.alarm, 1, () => {
      pen.lineWidth = line;
      // From the route's end, so that the dashes stay put while the NPC runs.
      const [endCol, endRow] = [cols[cols.length - 1] + 0.5, rows[rows.length - 1] + 0.5];
      pen.strokeRect(endCol - 0.13, endRow - 0.13, 0.26, 0.26);
      for (let step = cols.length - 1; step >= 0; step--) pen.lineTo(cols[step] + 0.5, rows[step] + 0.5);
      const [col, row] = game.npcs[npc].at(t, sliding);
      pen.lineTo(col + 0.5, row + 0.5);
      pen.setLineDash([line, 2 * line]);
      pen.stroke();
    });
  }
}

/**
 * Draws the NPCs and the player. Whoever has just hit the player comes last, so that nothing hides it.
 * @type {(scene: Scene) => void}
 */
export function drawFigures(scene) {
  const { pen, camera, game, t, sliding } = scene;
  const player = game.player.at(t, sliding);
  const chasers = new Set(game.chasesAt(t).map((chase) => chase.npc));
  const culprits = game.culpritsAt(t);
  const npcs = game.npcs.map((npc) => npc.at(t, sliding));
  const overlaps = npcs.map(([col, row]) => Math.max(0, 1 - Math.hypot(col - player[0], row - player[1])));
  // On a still picture of a hit the others fade, because one that chases nearby would look guilty.
  const opacity = culprits.length > 0 && !sliding ? 0.4 : 1;
  const smallest = culprits.length > 0 ? SMALLEST_AT_HIT : SMALLEST_PLAYER;
  /**
   * Moves a figure to one `side` of its cell, as far as it shares the cell with another.
   * @type {(at: number[], size: number, overlap: number, side: number, draw: () => void) => void}
   */
  const place = (at, size, overlap, side, draw) => {
    const aside = () => {
      pen.translate(0.34 * side * overlap, -0.2 * side * overlap);
      pen.scale(1 - 0.25 * overlap, 1 - 0.25 * overlap);
      draw();
    };
    if (isInView(scene, at, 0)) onCell(pen, camera, at, size, aside, 0.5 + 0.25 * overlap);
  };
  npcs.forEach((at, npc) => {
    if (culprits.includes(npc)) return;
    const look = game.cast.lookOf(npc);
    const alone = look ? SMALLEST_OF_KIND : SMALLEST_NPC;
    place(at, overlaps[npc] ? smallest : alone, overlaps[npc], 1, () => {
      pen.globalAlpha = opacity;
      drawNpc(scene, look, chasers.has(npc));
    });
  });
  place(player, smallest, greatest(overlaps), -1, () => drawPlayer(scene));
  for (const npc of culprits) {
    place(npcs[npc], smallest, overlaps[npc], 1, () => drawCulprit(scene, game.cast.lookOf(npc)));
  }
}

/** @type {(scene: Scene, look: import("./looks.js").Look, chasing: boolean) => void} */
function drawNpc({ pen, camera, palette }, look, chasing) {
  const colour = palette[chasing ? "alarm" : colourOf(look)];
  paint(pen, colour, 1, () => pen.fill(shapeOf(look).body));
  if (camera.cell >= 8)
    drawNpcFace(pen, look, chasing ? NPC_EYES.chasing : NPC_EYES.calm, palette.card, colour);
}

/** @type {(scene: Scene, look: import("./looks.js").Look) => void} */
function drawCulprit({ pen, palette }, look) {
  paint(pen, palette.heart, 1, () => pen.fill(BURST));
  paint(pen, palette.card, 1, () => pen.fill(shapeOf(look).body));
  drawNpcFace(pen, look, NPC_EYES.chasing, palette.heart, palette.card);
}

/** @type {(pen: import("./board.js").Pen, look: import("./looks.js").Look, eyes: Path2D, ink: string, skin: string) => void} */
function drawNpcFace(pen, look, eyes, ink, skin) {
  if (letterOf(look)) return writeOn(pen, look, letterOf(look), ink, skin);
  const { faceAt, faceSize } = shapeOf(look);
  pen.transform(faceSize, 0, 0, faceSize, 0, faceAt);
  drawFace(pen, ink, eyes, 0.11);
}

/** @type {(pen: import("./board.js").Pen, colour: string, face: Path2D, line: number) => void} */
function drawFace(pen, colour, face, line) {
  paint(pen, colour, 1, () => {
    pen.lineWidth = line;
    pen.stroke(face);
  });
}

/** @type {(scene: Scene) => void} */
function drawPlayer({ pen, palette, game, t, sliding }) {
  const sinceHit = game.invincibleFor(t);
  const mood = game.moodAt(t)?.name ?? (sinceHit === undefined ? "calm" : "ouch");
  const blinks = sliding && sinceHit !== undefined && Math.floor(sinceHit / BLINK_MS) % 2 === 1;
  /** @type {(radius: number) => void} */
  const circle = (radius) => pen.arc(0, 0, radius, 0, 2 * Math.PI);
  // The ring shows invincibility on a still picture, where a blink cannot.
  paint(pen, palette.heart, sinceHit === undefined ? 0 : 1, () => {
    pen.lineWidth = 0.09;
    circle(0.64);
    pen.stroke();
  });
  pen.globalAlpha = blinks ? 0.35 : 1;
  paint(pen, palette.card, 1, () => (circle(0.5), pen.fill()));
  paint(pen, palette.player, 1, () => (circle(0.43), pen.fill()));
  drawFace(pen, palette.card, FACES[game.heartsAt(t) > 0 ? mood : "out"], 0.075);
}
