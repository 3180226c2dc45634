// Where on the board hearts are lost.

import { aim, drawEnds, drawFloor, drawWalls, fittingCell, paint, penFor, readPalette } from "./board.js";
import { Cast } from "./cast.js";
import { addCursor } from "./chart.js";
import { find } from "./dom.js";
import { counted, greatest, percent, sum, unpack } from "./numbers.js";
import { hurtScale, shade, showScale } from "./shades.js";

/**
 * @typedef {{board: number, side: number, counts: string, note: string, cast: import("./cast.js").CastData}} Hits
 *   `counts` has the hearts lost in each square of `side` by `side` cells, row by row.
 */

/** @type {(figure: HTMLElement, hits: Hits, board: import("./board.js").BoardData) => void} */
export function drawHits(figure, { side, counts: packed, cast: castData }, board) {
  const plot = find(figure, ".plot", HTMLElement);
  const [counts] = unpack(packed, 1);
  const [most, total] = [greatest(counts), sum(counts)];
  const size = [board.width, board.height].map((cells) => Math.ceil(cells / side));
  const room = [plot.clientWidth, 420];
  const camera = aim(board, fittingCell(board, room), room);
  const [canvas, palette, scale] = [document.createElement("canvas"), readPalette(), hurtScale()];
  plot.replaceChildren(canvas);
  showScale(figure, scale, "0", counted(most, "heart"));
  const cast = new Cast(castData);
  find(figure, ".legend", HTMLElement).append(...cast.patrolEntries());

  /** @type {(place: number[]) => [number, number, number, number]} */
  const square = ([across, down]) => {
    const [col, row] = [across * side, down * side];
    return [col, row, Math.min(side, board.width - col), Math.min(side, board.height - row)];
  };
  /** @param {number[]} [marked] */
  const draw = (marked) => {
    const pen = penFor(canvas, camera);
    drawFloor(pen, board, camera, palette);
    counts.forEach((count, index) => {
      pen.fillStyle = shade(scale, count / most);
      if (count) pen.fillRect(...square([index % size[0], Math.floor(index / size[0])]));
    });
    paint(pen, palette.ink, camera.cell < 6 ? 0.4 : 1, () => drawWalls(pen, board, camera, palette));
    cast.drawPatrols(pen, camera, palette);
    drawEnds(pen, board, camera, palette);
    pen.lineWidth = 2 / camera.cell;
    if (marked) paint(pen, palette.player, 1, () => pen.strokeRect(...square(marked)));
  };
  draw();
  /** @type {(x: number, y: number) => number[]} */
  const locate = (x, y) => [(x / camera.cell + camera.left) / side, (y / camera.cell + camera.top) / side];
  addCursor(figure, size, locate, (place) => {
    draw(place);
    const [col, row, width, height] = square(place);
    const cells =
      side === 1 ? `Cell [${col}, ${row}]` : `[${col}, ${row}] to [${col + width - 1}, ${row + height - 1}]`;
    const count = counts[place[1] * size[0] + place[0]];
    return `${cells}: ${counted(count, "heart")} lost, ${percent(count / total)} of all`;
  });
}
