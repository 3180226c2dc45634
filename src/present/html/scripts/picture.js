// A board with things marked on it, and the legend of those.

import { aim, drawEnds, drawFloor, drawWalls, fittingCell, onCell, paint, penFor } from "./board.js";
import { readPalette } from "./board.js";
import { Cast, troopEntry } from "./cast.js";
import { find, html } from "./dom.js";
import { colourOf, letterOf, shapeOf, writeOn } from "./looks.js";
import { counted, greatest, unpack } from "./numbers.js";
import { hurtScale, shade, showScale } from "./shades.js";

/**
 * @typedef {{kind: string, at: number[], npc: number | null, look?: import("./looks.js").Look}} Mark
 * @typedef {object} Picture As `exhibits.rs` writes it.
 * @property {number} board
 * @property {number[]} focus
 * @property {boolean} is_close
 * @property {string} hearts_lost
 * @property {string[][]} lines A sign, a name, and the cells.
 * @property {Mark[]} marks
 * @property {import("./cast.js").CastData} cast
 * @property {string[][]} legend A kind of mark, and what it means.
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

/**
 * An NPC of a kind keeps its shape and colour, and stands on the mark that singles it out, if any.
 * @type {(pen: MarkPen, palette: MarkPalette, mark: Mark) => void}
 */
function drawMarkOfKind(pen, palette, { kind, npc, look }) {
  const [colour, { body }] = [palette[colourOf(look)], shapeOf(look)];
  if (kind !== "npc") {
    paint(pen, colour, 1, () => (pen.scale(1.4, 1.4), drawMark(pen, palette, kind, null)));
  } else if (npc !== null) {
    pen.scale(1.15, 1.15);
  }
  paint(pen, palette.card, 1, () => ((pen.lineWidth = 0.12), pen.stroke(body)));
  paint(pen, colour, 1, () => pen.fill(body));
  writeOn(pen, look, `${letterOf(look)}${npc ?? ""}`, palette.card, colour);
}

/** @type {(pen: MarkPen, palette: MarkPalette, sign: string, cells: number[][], width: number) => void} */
function drawLine(pen, palette, sign, [cols, rows], width) {
  const [colour, dashes, aside] = LINE_STYLES[sign];
  paint(pen, palette[colour], 1, () => {
    pen.lineWidth = width;
    pen.setLineDash(dashes.map((dash) => dash * width));
    cols.forEach((col, step) => pen.lineTo(col + 0.5 + aside, rows[step] + 0.5 - aside));
    pen.stroke();
  });
}

/** @type {(words: string, width: number, draw: (pen: MarkPen) => void) => HTMLElement} */
function legendEntry(words, width, draw) {
  const canvas = document.createElement("canvas");
  draw(penFor(canvas, { left: -0.1, top: -0.1, cell: 13, width, height: 16 }));
  return html("span", {}, canvas, words);
}

/**
 * Draws as wide as the canvas's parent, and no higher than `height`.
 * @type {(canvas: HTMLCanvasElement, picture: Picture, boards: import("./board.js").BoardData[], height: number) => void}
 */
export function drawPicture(canvas, picture, boards, height) {
  const { focus, is_close, hearts_lost, lines, marks } = picture;
  const [board, palette] = [boards[picture.board], readPalette()];
  const width = canvas.parentElement?.clientWidth ?? 0;
  const closeCell = Math.min(34, Math.floor(width / CLOSE_VIEW[0]));
  const room = [width, is_close ? closeCell * CLOSE_VIEW[1] : height];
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
  new Cast(picture.cast).drawPatrols(pen, camera, palette);
  const lineWidth = Math.max(0.11, 1.6 / camera.cell);
  for (const [sign, , cells] of lines) drawLine(pen, palette, sign, unpack(cells, 2), lineWidth);
  drawEnds(pen, board, camera, palette);
  for (const mark of marks) {
    const { kind, at, npc, look } = mark;
    const unnumbered = look ? 11 : 5;
    const smallest = kind === "npc" && npc === null ? unnumbered : 17;
    const draw = () => (look ? drawMarkOfKind(pen, palette, mark) : drawMark(pen, palette, kind, npc));
    onCell(pen, camera, at, is_close ? 0 : smallest, draw);
  }
}

/**
 * A legend's entries for the marks, the kinds of NPC and the patrols in some pictures, each once.
 * @type {(pictures: Picture[]) => HTMLElement[]}
 */
export function markEntries(pictures) {
  const palette = readPalette();
  const entries = pictures.flatMap(({ marks, legend, cast: castData }) => {
    const [cast, marked] = [new Cast(castData), new Set(marks.map(({ look }) => look?.place))];
    const plain = legend.map(([kind, meaning]) =>
      legendEntry(
        castData && kind === "npc" ? "ordinary NPC" : meaning,
        16,
        (pen) => (pen.translate(0.5, 0.5), drawMark(pen, palette, kind, null)),
      ),
    );
    const troops = cast.troops.filter(({ look }) => look && marked.has(look.place));
    return [...plain, ...troops.map((troop) => troopEntry(troop)), ...cast.patrolEntries()];
  });
  return [...new Map(entries.map((entry) => [entry.textContent, entry])).values()];
}

/** @type {(figure: HTMLElement, picture: Picture) => void} */
export function showPictureLegend(figure, picture) {
  const { hearts_lost, lines } = picture;
  const [entries, palette] = [find(figure, ".legend", HTMLElement), readPalette()];
  const most = greatest(unpack(hearts_lost, 3)[2]);
  entries.replaceChildren();
  if (most > 0) showScale(figure, hurtScale(), "0", `${counted(most, "heart")} lost`);
  for (const [sign, name] of lines) {
    const cells = [[-0.4, 1.6], Array(2).fill(LINE_STYLES[sign][2])];
    entries.append(legendEntry(name, 30, (pen) => drawLine(pen, palette, sign, cells, 0.18)));
  }
  entries.append(...markEntries([picture]));
}
