// Draws a board on a canvas: obstacles, thin walls, the start and the goals.

import { clamp, digitAt, unpack } from "./numbers.js";

/**
 * @typedef {object} BoardData Its strings are as `boards.rs` packs them, and its arrays come from `boardOf`.
 * @property {number} width
 * @property {number} height
 * @property {string | Uint8Array} cells A digit for two cells, or a byte for one. It is empty where each game
 *   has another board.
 * @property {number[]} start
 * @property {string | number[][]} goals Their columns, and their rows.
 */

/**
 * @typedef {{left: number, top: number, cell: number, width: number, height: number}} Camera
 *   The board's point at the canvas's top left, in cells; then a cell's and the canvas's size, in pixels.
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {Record<string, string>} Palette
 */

const [WALL_RIGHT, WALL_BELOW, BLOCKED] = [1, 2, 4];
/** Smaller cells than this, in device pixels, are only shaded. */
const SMALLEST_DRAWN = 3;
/** Room around the board, in pixels, for its frame. */
const BOARD_MARGIN = 3;
/** The names in `page.css` of the colours that kinds of NPC take. */
export const KIND_COLOURS = ["kind-0", "kind-1", "kind-2", "kind-3", "kind-4", "kind-5"];

/** @type {(board: BoardData, col: number, row: number) => number} */
function tileAt(board, col, row) {
  const index = row * board.width + col;
  if (typeof board.cells !== "string") return board.cells[index];
  return (digitAt(board.cells, index >> 1) >> (3 * (index & 1))) & 7;
}

/**
 * A board from the form that traces have.
 * @type {(layout: import("../../../../web/mazesim.js").Layout) => BoardData}
 */
export function boardOf({ width, height, sides, blocked, start, goals }) {
  const cells = new Uint8Array(sides.length);
  for (const [col, row] of blocked) cells[row * width + col] = BLOCKED;
  sides.forEach((open, index) => {
    if (cells[index] === BLOCKED) return;
    if (!(open & 2) && (index + 1) % width > 0 && cells[index + 1] !== BLOCKED) cells[index] |= WALL_RIGHT;
    if (!(open & 4) && (cells[index + width] ?? BLOCKED) !== BLOCKED) cells[index] |= WALL_BELOW;
  });
  return { width, height, cells, start, goals: [0, 1].map((axis) => goals.map((goal) => goal[axis])) };
}

/** @type {() => Palette} */
export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  const names = [..."ink card floor grid block wall player npc alarm goal heart".split(" "), ...KIND_COLOURS];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
}

/**
 * A camera with cells of this size, in at most this much room, as near to centring on `[col, row]` as the
 * board's edges allow.
 * @type {(board: BoardData, cell: number, room: number[], centre?: number[]) => Camera}
 */
export function aim(board, cell, room, centre = [0, 0]) {
  const [[left, width], [top, height]] = [board.width, board.height].map((cells, axis) => {
    const pixels = Math.ceil(Math.min(room[axis], cells * cell + 2 * BOARD_MARGIN));
    const [seen, margin] = [pixels / cell, BOARD_MARGIN / cell];
    return [clamp(centre[axis] + 0.5 - seen / 2, -margin, cells + margin - seen), pixels];
  });
  return { left, top, cell, width, height };
}

/**
 * The size of cell at which the whole board fits. Whole pixels keep the walls sharp.
 * @type {(board: BoardData, room: number[]) => number}
 */
export function fittingCell(board, [width, height]) {
  const cell = Math.min(
    (width - 2 * BOARD_MARGIN) / board.width,
    (height - 2 * BOARD_MARGIN) / board.height,
    56,
  );
  return cell < 4 ? cell : Math.floor(cell * devicePixelRatio) / devicePixelRatio;
}

/**
 * Clears the canvas, and returns a pen that measures in cells.
 * @type {(canvas: HTMLCanvasElement, camera: Camera) => Pen}
 */
export function penFor(canvas, camera) {
  const [width, height] = [camera.width, camera.height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.style.width = `${camera.width}px`;
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const scale = camera.cell * devicePixelRatio;
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.setTransform(scale, 0, 0, scale, Math.round(-camera.left * scale), Math.round(-camera.top * scale));
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

/**
 * Draws with a colour and an opacity, and leaves the pen as it was.
 * @type {(pen: Pen, colour: string, opacity: number, draw: () => void) => void}
 */
export function paint(pen, colour, opacity, draw) {
  pen.save();
  pen.fillStyle = pen.strokeStyle = colour;
  pen.globalAlpha *= opacity;
  pen.beginPath();
  draw();
  pen.restore();
}

/** @type {(pen: Pen, board: BoardData, camera: Camera, palette: Palette) => void} */
export function drawFloor(pen, board, camera, palette) {
  paint(pen, palette.floor, 1, () => pen.fillRect(0, 0, board.width, board.height));
  if (camera.cell < 8) return;
  paint(pen, palette.grid, 1, () =>
    forVisibleCells(board, camera, (col, row) => (col + row) % 2 && pen.fillRect(col, row, 1, 1)),
  );
}

/** @type {(pen: Pen, board: BoardData, camera: Camera, palette: Palette) => void} */
export function drawWalls(pen, board, camera, palette) {
  const drawn = camera.cell * devicePixelRatio >= SMALLEST_DRAWN;
  if (board.cells) (drawn ? drawTiles : shadeTiles)(pen, board, camera, palette);
  paint(pen, palette.wall, 1, () => {
    const line = (pen.lineWidth = 2 / camera.cell);
    pen.strokeRect(-line / 2, -line / 2, board.width + line, board.height + line);
  });
}

/** @type {(board: BoardData, camera: Camera, visit: (col: number, row: number) => unknown) => void} */
function forVisibleCells(board, { left, top, cell, width, height }, visit) {
  const [right, bottom] = [
    Math.min(board.width, left + width / cell),
    Math.min(board.height, top + height / cell),
  ];
  for (let row = Math.max(0, Math.floor(top)); row < bottom; row++) {
    for (let col = Math.max(0, Math.floor(left)); col < right; col++) visit(col, row);
  }
}

/** @type {typeof drawWalls} */
function drawTiles(pen, board, camera, palette) {
  const pixels = camera.cell * devicePixelRatio;
  const line = clamp(Math.round(pixels / 11), 1, Math.round(3 * devicePixelRatio)) / pixels;
  const back = Math.floor((line * pixels) / 2) / pixels;
  const gap = camera.cell < 10 ? 0 : 0.04;
  forVisibleCells(board, camera, (col, row) => {
    const tile = tileAt(board, col, row);
    pen.fillStyle = tile === BLOCKED ? palette.block : palette.wall;
    if (tile === BLOCKED) {
      pen.beginPath();
      pen.roundRect(col + gap, row + gap, 1 - 2 * gap, 1 - 2 * gap, 4 * gap);
      pen.fill();
    }
    if (tile & WALL_RIGHT) pen.fillRect(col + 1 - back, row - back, line, 1 + line);
    if (tile & WALL_BELOW) pen.fillRect(col - back, row + 1 - back, 1 + line, line);
  });
}

/**
 * The work here goes by the canvas's pixels, however many cells the board has.
 * @type {typeof drawWalls}
 */
function shadeTiles(pen, board, camera, palette) {
  const [width, height] = [board.width, board.height].map((size) =>
    Math.ceil(Math.min(size, size * camera.cell)),
  );
  const mask = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const tile = tileAt(
        board,
        Math.floor((x * board.width) / width),
        Math.floor((y * board.height) / height),
      );
      mask.data[4 * (y * width + x) + 3] = [0, 110, 110, 200, 255][tile];
    }
  }
  const layer = Object.assign(document.createElement("canvas"), { width, height });
  const layerPen = /** @type {Pen} */ (layer.getContext("2d"));
  layerPen.putImageData(mask, 0, 0);
  layerPen.globalCompositeOperation = "source-in";
  paint(layerPen, palette.block, 1, () => layerPen.fillRect(0, 0, width, height));
  pen.drawImage(layer, 0, 0, board.width, board.height);
}

/**
 * Draws a figure that fills the square from -0.5 to 0.5, on a cell. It stays visible on tiny cells. One that
 * is enlarged, or has a greater `reach` than its square, is kept from leaving the canvas.
 * @type {(pen: Pen, camera: Camera, at: number[], smallest: number, draw: () => void, reach?: number) => void}
 */
export function onCell(pen, camera, [col, row], smallest, draw, reach = 0.5) {
  const scale = Math.max(1, smallest / camera.cell);
  const edge = scale * reach;
  /** @type {(middle: number, from: number, pixels: number) => number} */
  const inSight = (middle, from, pixels) =>
    edge > 0.5 ? clamp(middle, from + edge, from + pixels / camera.cell - edge) : middle;
  pen.save();
  pen.translate(inSight(col + 0.5, camera.left, camera.width), inSight(row + 0.5, camera.top, camera.height));
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

/** @type {typeof drawWalls} */
export function drawEnds(pen, board, camera, palette) {
  onCell(pen, camera, board.start, 10, () =>
    paint(pen, palette.player, 1, () => {
      pen.lineWidth = 0.1;
      pen.arc(0, 0, 0.28, 0, 2 * Math.PI);
      pen.stroke();
    }),
  );
  const [cols, rows] = typeof board.goals === "string" ? unpack(board.goals, 2) : board.goals;
  const flag = new Path2D("M-.22 .3V-.3H.28L.14 -.13L.28 .04H-.13V.3Z");
  cols.forEach((col, index) =>
    onCell(pen, camera, [col, rows[index]], 10, () => {
      paint(pen, palette.goal, 1, () => {
        pen.roundRect(-0.44, -0.44, 0.88, 0.88, 0.16);
        pen.fill();
      });
      paint(pen, palette.card, 1, () => pen.fill(flag));
    }),
  );
}
