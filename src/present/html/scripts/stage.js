// The picture of a game: the camera, the layers, the small map of a large board, and the speech bubble.

import { aim, drawEnds, drawFloor, drawWalls, fittingCell, paint, penFor, readPalette } from "./board.js";
import { find, setText } from "./dom.js";
import { clamp, counted } from "./numbers.js";
import { drawCrosses, drawFigures, drawRoutes, drawSight, drawTrail } from "./scene.js";

/** More hearts than this are shown as a number. */
const HEARTS_DRAWN = 8;

/** @type {(root: ParentNode, hearts: number, all: number) => void} */
export function showHearts(root, hearts, all) {
  const icons = all > HEARTS_DRAWN ? `♥︎ ${hearts}` : "♥︎".repeat(hearts) + "♡".repeat(all - hearts);
  setText(root, ".hearts", icons);
  find(root, ".hearts", HTMLElement).ariaLabel = `${hearts} of ${counted(all, "heart")}`;
}

/** @type {(pen: import("./board.js").Pen, scene: import("./scene.js").Scene) => void} */
function drawFixtures(pen, { game, camera, palette }) {
  drawWalls(pen, game.board, camera, palette);
  drawEnds(pen, game.board, camera, palette);
}

export class Stage {
  /**
   * @param {HTMLElement} root
   * @param {import("./scene.js").Shown} game
   */
  constructor(root, game) {
    this.root = root;
    this.game = game;
    this.canvas = find(root, ".board", HTMLCanvasElement);
    this.map = find(root, ".map", HTMLCanvasElement);
    this.palette = readPalette();
    this.room = [0, 0];
    /** What is drawn besides the board and the figures. */
    this.layers = { sight: true, routes: true, patrols: true, trail: true };
    /** The size of a cell, in pixels, while the camera follows the player. At 0 the whole board is shown. */
    this.closeCell = 0;
    /** @type {Map<HTMLCanvasElement, {view: string, layer: HTMLCanvasElement}>} */
    this.walls = new Map();
  }

  /**
   * Starts afresh, after a change of the game, the room or the colours.
   * @param {number[]} room The most that the picture may take, in pixels.
   */
  fit(room) {
    this.room = room;
    this.palette = readPalette();
    this.walls.clear();
  }

  /** The size of a cell, in pixels, at which the whole board shows. */
  get wholeCell() {
    return fittingCell(this.game.board, this.room);
  }

  /**
   * @param {number} t
   * @param {boolean} sliding
   */
  draw(t, sliding) {
    const { game, palette, room, layers } = this;
    const cell = this.closeCell || this.wholeCell;
    const at = game.player.at(t, sliding);
    const camera = aim(game.board, cell, room, at);
    const scene = { pen: penFor(this.canvas, camera), camera, palette, game, t, sliding };
    drawFloor(scene.pen, game.board, camera, palette);
    scene.pen.save();
    scene.pen.beginPath();
    scene.pen.rect(0, 0, game.board.width, game.board.height);
    scene.pen.clip();
    if (layers.sight) drawSight(scene);
    scene.pen.restore();
    if (layers.patrols) game.cast.drawPatrols(scene.pen, camera, palette);
    if (this.closeCell) drawFixtures(scene.pen, scene);
    else this.stampWalls(scene);
    if (layers.trail) {
      drawTrail(scene);
      drawCrosses(scene);
    }
    if (layers.routes) drawRoutes(scene);
    drawFigures(scene);
    const [x, y] = [(at[0] + 0.5 - camera.left) * cell, (at[1] + 0.5 - camera.top) * cell];
    // A bubble would cover the NPC that has just hit.
    this.speak(game.culpritsAt(t).length > 0 ? undefined : game.moodAt(t)?.words, x, y, camera);
    this.map.hidden = !this.closeCell;
    this.map.classList.toggle("aside", x > 0.6 * camera.width);
    if (this.closeCell) this.drawMap(scene);
  }

  /**
   * A whole board's walls would be most of the work of a frame, so they are drawn once and then copied.
   * @param {import("./scene.js").Scene} scene
   */
  stampWalls(scene) {
    const { pen, camera } = scene;
    const view = JSON.stringify(camera);
    const { layer, view: drawn } = this.walls.get(pen.canvas) ?? { layer: document.createElement("canvas") };
    if (view !== drawn) {
      drawFixtures(penFor(layer, camera), scene);
      this.walls.set(pen.canvas, { view, layer });
    }
    pen.save();
    pen.resetTransform();
    pen.drawImage(layer, 0, 0);
    pen.restore();
  }

  /** @param {import("./scene.js").Scene} close */
  drawMap(close) {
    const { game, palette, camera: seen } = close;
    const room = [Math.min(190, 0.3 * seen.width), Math.min(140, 0.3 * this.room[1])];
    const camera = aim(game.board, fittingCell(game.board, room), room);
    const scene = { ...close, pen: penFor(this.map, camera), camera };
    paint(scene.pen, palette.ink, 0.45, () => this.stampWalls(scene));
    drawTrail(scene);
    paint(scene.pen, palette.ink, 1, () => {
      scene.pen.lineWidth = 1.5 / camera.cell;
      scene.pen.strokeRect(seen.left, seen.top, seen.width / seen.cell, seen.height / seen.cell);
    });
  }

  /**
   * @param {string | undefined} words
   * @param {number} x
   * @param {number} y
   * @param {import("./board.js").Camera} camera
   */
  speak(words, x, y, { cell, width }) {
    const bubble = find(this.root, ".bubble", HTMLElement);
    bubble.hidden = !words;
    if (!words) return;
    bubble.textContent = words;
    const gap = Math.max(cell / 2, 7) + 7;
    const above = y - gap - bubble.offsetHeight;
    const spare = width - bubble.offsetWidth;
    const left = spare < 0 ? spare / 2 : clamp(x - bubble.offsetWidth / 2, 0, spare);
    bubble.style.translate = `${left}px ${above < 0 ? y + gap : above}px`;
    bubble.style.setProperty("--tail", `${x - left}px`);
    bubble.classList.toggle("below", above < 0);
  }
}
