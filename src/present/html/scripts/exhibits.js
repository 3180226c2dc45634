// Boards with things marked on them, and the one player in which their games open.

import { aim, drawEnds, drawFloor, drawWalls, fittingCell, onCell, paint, penFor } from "./board.js";
import { readPalette } from "./board.js";
import { find, html, onLayout, setShown, setText } from "./dom.js";
import { Game } from "./game.js";
import { counted, greatest, unpack } from "./numbers.js";
import { Player } from "./player.js";
import { hurtScale, shade, showScale } from "./shades.js";

/**
 * @typedef {{sign: string, name: string, cells: number[][]}} Line
 * @typedef {{kind: string, at: number[], npc: number | null}} Mark
 * @typedef {{title: string, game: number, from: number, command: string}} Showing
 * @typedef {object} Exhibit As `exhibits.rs` writes it.
 * @property {number} board
 * @property {number[]} focus
 * @property {boolean} is_close
 * @property {string} hearts_lost
 * @property {Line[]} lines
 * @property {Mark[]} marks
 * @property {string[][]} legend A kind of mark, and what it means.
 * @property {Showing[]} showings
 * @typedef {{exhibits: (Exhibit | null)[], games: import("./game.js").GameData[]}} Exhibits
 * @typedef {import("./board.js").Pen} MarkPen
 * @typedef {import("./board.js").Palette} MarkPalette
 */

/**
 * Each sign's colour, its dashes, and how far it keeps from the middle of a cell so that no line hides another.
 * @type {Record<string, [string, number[], number]>}
 */
const LINE_STYLES = {
  a: ["player", [], 0],
  b: ["heart", [5, 2], -0.16],
  c: ["ink", [0.1, 1.8], 0.16],
  d: ["npc", [3, 2, 0.1, 2], -0.32],
  "*": ["goal", [1.5, 2], 0.32],
  o: ["player", [], -0.08],
  e: ["goal", [1.5, 2], 0.12],
  "~": ["alarm", [0.1, 1.8], 0],
};
/** The cells across and down that a close view shows. */
const CLOSE_VIEW = [11, 7];
const MARK_CROSS = new Path2D("M-.32 -.32l.64 .64M.32 -.32l-.64 .64");
const MARK_DISC = new Path2D("M.45 0A.45 .45 0 0 0 -.45 0A.45 .45 0 0 0 .45 0");
const MARK_DOT = new Path2D("M.3 0A.3 .3 0 0 0 -.3 0A.3 .3 0 0 0 .3 0");
const MARK_SQUARE = new Path2D("M-.46 -.46h.92v.92h-.92z");
const MARK_DIAMOND = new Path2D("M0 -.6L.6 0L0 .6L-.6 0Z");
/**
 * Each kind of mark's colour, the shape that it fills, and those that it outlines.
 * @type {Record<string, [string, Path2D | null, ...Path2D[]]>}
 */
const MARK_STYLES = {
  npc: ["npc", MARK_DISC],
  culprit: ["alarm", MARK_DIAMOND],
  player: ["player", MARK_DOT],
  hit: ["heart", null, MARK_CROSS],
  removed: ["alarm", null, MARK_DISC, MARK_CROSS],
  moved: ["alarm", MARK_DIAMOND],
  opened: ["goal", null, MARK_SQUARE],
  closed: ["alarm", null, MARK_SQUARE, MARK_CROSS],
};

/** @type {(pen: MarkPen, palette: MarkPalette, kind: string, npc: number | null) => void} */
function drawMark(pen, palette, kind, npc) {
  const [colour, filled, ...outlined] = MARK_STYLES[kind];
  paint(pen, palette[colour], 1, () => {
    pen.lineWidth = 0.14;
    if (filled) pen.fill(filled);
    for (const shape of outlined) pen.stroke(shape);
  });
  if (npc === null || !filled) return;
  paint(pen, kind === "npc" ? "#1c2330" : palette.card, 1, () => {
    // Browsers draw tiny fonts badly, however much they are then enlarged.
    pen.scale(0.05, 0.05);
    Object.assign(pen, { font: "bold 13px sans-serif", textAlign: "center", textBaseline: "middle" });
    pen.fillText(String(npc), 0, 1, 16);
  });
}

/** @type {(pen: MarkPen, palette: MarkPalette, line: Line, width: number) => void} */
function drawLine(pen, palette, { sign, cells }, width) {
  const [colour, dashes, aside] = LINE_STYLES[sign];
  paint(pen, palette[colour], 1, () => {
    pen.lineWidth = width;
    pen.setLineDash(dashes.map((dash) => dash * width));
    for (const [col, row] of cells) pen.lineTo(col + 0.5 + aside, row + 0.5 - aside);
    pen.stroke();
  });
}

/** @type {(words: string, width: number, draw: (pen: MarkPen) => void) => HTMLElement} */
function legendEntry(words, width, draw) {
  const canvas = document.createElement("canvas");
  draw(penFor(canvas, { left: -0.1, top: -0.1, cell: 13, width, height: 16 }));
  return html("span", {}, canvas, words);
}

/** @type {(figure: HTMLElement, exhibit: Exhibit, board: import("./board.js").BoardData) => void} */
function drawExhibit(figure, { focus, is_close, hearts_lost, lines, marks, legend }, board) {
  const [canvas, palette] = [find(figure, ".picture canvas", HTMLCanvasElement), readPalette()];
  const width = find(figure, ".picture", HTMLElement).clientWidth;
  const closeCell = Math.min(34, Math.floor(width / CLOSE_VIEW[0]));
  const room = [width, is_close ? closeCell * CLOSE_VIEW[1] : 520];
  const camera = aim(board, is_close ? closeCell : fittingCell(board, room), room, focus);
  const pen = penFor(canvas, camera);
  drawFloor(pen, board, camera, palette);
  const [cols, rows, counts] = unpack(hearts_lost, 3);
  const [most, scale] = [greatest(counts), hurtScale()];
  drawWalls(pen, board, camera, palette);
  counts.forEach((count, index) => {
    pen.fillStyle = shade(scale, count / most);
    onCell(pen, camera, [cols[index], rows[index]], 3, () => pen.fillRect(-0.46, -0.46, 0.92, 0.92));
  });
  for (const line of lines) drawLine(pen, palette, line, Math.max(0.11, 1.6 / camera.cell));
  drawEnds(pen, board, camera, palette);
  for (const { kind, at, npc } of marks) {
    const smallest = kind === "npc" && npc === null ? 5 : 17;
    onCell(pen, camera, at, is_close ? 0 : smallest, () => drawMark(pen, palette, kind, npc));
  }

  const entries = find(figure, ".legend", HTMLElement);
  entries.replaceChildren();
  if (most > 0) showScale(figure, scale, "0", `${counted(most, "heart")} lost`);
  for (const { sign, name } of lines) {
    const cells = [0, 2].map((col) => [col - 0.4, LINE_STYLES[sign][2]]);
    entries.append(legendEntry(name, 30, (pen) => drawLine(pen, palette, { sign, name, cells }, 0.18)));
  }
  for (const [kind, meaning] of legend) {
    entries.append(
      legendEntry(meaning, 16, (pen) => (pen.translate(0.5, 0.5), drawMark(pen, palette, kind, null))),
    );
  }
}

/** @type {(root: HTMLElement, data: Exhibits, boards: import("./board.js").BoardData[]) => void} */
export function showExhibits(root, { exhibits, games }, boards) {
  const figures = [...root.querySelectorAll("figure")];
  const watch = find(root, ".watch", HTMLElement);
  /** @type {Player | undefined} */
  let player;

  /** @type {(figure: HTMLElement, showing: Showing) => Player} */
  function open(figure, showing) {
    const game = new Game(games[showing.game], boards[games[showing.game].board]);
    watch.hidden = false;
    setText(watch, ".note", `${find(figure, "h3", HTMLElement).textContent} · ${showing.title}`);
    setText(watch, ".command code", showing.command);
    setShown(watch, ".command", showing.command !== "");
    player ??= new Player(find(watch, ".player", HTMLElement), game);
    player.load(game);
    player.seek(showing.from);
    return player;
  }

  exhibits.forEach((exhibit, index) => {
    const figure = figures[index];
    if (!exhibit) setText(figure, ".picture", "This board is too large for the page.");
    for (const showing of exhibit?.showings ?? []) {
      const button = html("button", {}, `▶ ${showing.title}`);
      button.addEventListener("click", () => {
        const { root } = open(figure, showing);
        watch.scrollIntoView();
        root.focus({ preventScroll: true });
        player?.play();
      });
      find(figure, ".showings", HTMLElement).append(button);
      if (!player) open(figure, showing);
    }
  });
  const draw = () =>
    exhibits.forEach(
      (exhibit, index) => exhibit && drawExhibit(figures[index], exhibit, boards[exhibit.board]),
    );
  draw();
  onLayout(root, draw);
}
