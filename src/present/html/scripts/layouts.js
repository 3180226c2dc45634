// The ratings of layouts as a histogram, and some of them as pictures that open in the closer look.

import { aim, drawEnds, drawFloor, drawWalls, fittingCell, onCell, paint, penFor } from "./board.js";
import { readPalette } from "./board.js";
import { Chart, shareTicks } from "./chart.js";
import { find, html, menu, onLayout, setShown, setText } from "./dom.js";
import { drawBars } from "./endings.js";
import { counted, greatest, percent, sum, unpack } from "./numbers.js";

/**
 * @typedef {{name: string, note: string, target: number | null, counts: number[]}} Ratings
 * @typedef {object} LayoutPicture As `layouts.rs` writes it.
 * @property {number | null} survey
 * @property {string[]} names
 * @property {string} rate
 * @property {string} about
 * @property {number} board
 * @property {string} npcs
 * @property {string} route
 * @typedef {{first: number, surveys: Ratings[], pictures: LayoutPicture[]}} Layouts
 */

/** @type {(figure: HTMLElement, ratings: Ratings) => void} */
function drawRatings(figure, { note, target, counts }) {
  const [chart, all] = [new Chart(figure, 240), sum(counts)];
  const most = Math.min(all, 1.15 * greatest(counts));
  setText(figure, ".note", note);
  chart.axes(shareTicks(1), "a layout’s win rate", shareTicks(most / all));
  chart.readAcross(drawBars(chart, most, { wins: counts }), (bar) => {
    const [from, to] = [bar, bar + 1].map((edge) => percent(edge / counts.length));
    return `${from} to ${to}: ${counted(counts[bar], "layout")}, ${percent(counts[bar] / all)} of all`;
  });
  if (target === null) return;
  chart.add("path", { class: "aim", d: `M${chart.x(target)} ${chart.top}v${chart.height}` });
  const x = Math.max(chart.x(target) - 5, chart.left + 80);
  chart.add("text", { class: "aim", x, y: chart.top + 12 }, `target ${percent(target)}`);
}

/** @type {(canvas: HTMLCanvasElement, picture: LayoutPicture, board: import("./board.js").BoardData) => void} */
function drawLayout(canvas, { npcs, route }, board) {
  const room = [canvas.parentElement?.clientWidth ?? 0, 260];
  const camera = aim(board, fittingCell(board, room), room);
  const [pen, palette] = [penFor(canvas, camera), readPalette()];
  drawFloor(pen, board, camera, palette);
  drawWalls(pen, board, camera, palette);
  paint(pen, palette.player, 0.7, () => {
    const [cols, rows] = unpack(route, 2);
    pen.lineWidth = 2 / camera.cell;
    pen.moveTo(board.start[0] + 0.5, board.start[1] + 0.5);
    cols.forEach((col, step) => pen.lineTo(col + 0.5, rows[step] + 0.5));
    pen.stroke();
  });
  drawEnds(pen, board, camera, palette);
  const [cols, rows] = unpack(npcs, 2);
  const diamond = new Path2D("M0 -.55L.55 0L0 .55L-.55 0Z");
  cols.forEach((col, npc) =>
    onCell(pen, camera, [col, rows[npc]], 5, () => paint(pen, palette.npc, 1, () => pen.fill(diamond))),
  );
}

/** @type {(names: string[]) => void} */
function lookCloserAt(names) {
  const closeup = find(document, "#closeup", HTMLElement);
  find(closeup, ".menus", HTMLElement)
    .querySelectorAll("select")
    .forEach((select, axis) => {
      select.selectedIndex = [...select.options].findIndex((option) => option.textContent === names[axis]);
      select.dispatchEvent(new Event("change"));
    });
  closeup.scrollIntoView();
}

/** @type {(root: HTMLElement, layouts: Layouts, boards: import("./board.js").BoardData[]) => void} */
export function showLayouts(root, { first, surveys, pictures }, boards) {
  let chosen = first;
  const cards = pictures.map((picture) => {
    const canvas = document.createElement("canvas");
    const title = html("b", {}, `${picture.names[2]}: wins ${picture.rate}`);
    const card = html("button", {}, title, html("span", {}, picture.about), html("span", {}, canvas));
    card.addEventListener("click", () => document.querySelector("#closeup") && lookCloserAt(picture.names));
    return { picture, canvas, card };
  });
  find(root, ".thumbnails", HTMLElement).append(...cards.map(({ card }) => card));
  setShown(root, ".thumbnails-note", cards.length > 0);

  function draw() {
    drawRatings(find(root, ".ratings", HTMLElement), surveys[chosen]);
    for (const { picture, card } of cards) card.hidden = (picture.survey ?? chosen) !== chosen;
    for (const { picture, canvas, card } of cards) {
      if (!card.hidden) drawLayout(canvas, picture, boards[picture.board]);
    }
  }
  const names = surveys.map(({ name }) => name);
  find(root, ".menus", HTMLElement).append(
    menu("difficulty", names, first, (index) => ((chosen = index), draw())),
  );
  draw();
  onLayout(root, draw);
}
