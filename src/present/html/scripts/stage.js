// The picture of a game: the camera, the layers, the small map of a large board, and the speech bubble.

import { aim, drawEnds, drawFloor, drawWalls, fittingCell, paint, penFor, readPalette } from "./board.js";
import { find } from "./dom.js";
import { clamp } from "./numbers.js";
import { drawCrosses, drawNpcs, drawPlayer, drawRoutes, drawSight, drawTrail } from "./scene.js";

/** On smaller cells than this, in pixels, the camera follows the player with larger ones. */
const SMALLEST_WHOLE = 9;

export class Stage {
  /**
   * @param {HTMLElement} root
   * @param {import("./game.js").Game} game
   */
  constructor(root, game) {
    this.root = root;
    this.game = game;
    this.canvas = find(root, ".board", HTMLCanvasElement);
    this.map = find(root, ".map", HTMLCanvasElement);
    this.palette = readPalette();
    this.room = [0, 0];
    /** @type {Map<HTMLCanvasElement, {view: string, layer: HTMLCanvasElement}>} */
    this.walls = new Map();
    this.measure();
  }

  measure() {
    const width = Math.max(100, find(this.root, ".stage", HTMLElement).clientWidth);
    this.room = [width, clamp(innerHeight - 330, 300, Math.max(340, 0.6 * width))];
    this.palette = readPalette();
    this.walls.clear();
    const hasNpcs = this.game.npcs.length > 0;
    for (const [name, useful] of Object.entries({ whole: this.isLarge(), sight: hasNpcs, routes: hasNpcs })) {
      this.option(name).closest("label")?.toggleAttribute("hidden", !useful);
    }
  }

  isLarge() {
    return fittingCell(this.game.board, this.room) < SMALLEST_WHOLE;
  }

  /** @param {string} name */
  option(name) {
    return find(this.root, `input[name=${name}]`, HTMLInputElement);
  }

  /**
   * @param {number} t
   * @param {boolean} sliding
   */
  draw(t, sliding) {
    const { game, palette, room } = this;
    const following = this.isLarge() && !this.option("whole").checked;
    const cell = following ? (room[0] < 600 ? 18 : 24) : fittingCell(game.board, room);
    const at = game.player.at(t, sliding);
    const camera = aim(game.board, cell, room, at);
    const scene = { pen: penFor(this.canvas, camera), camera, palette, game, t, sliding };
    drawFloor(scene.pen, game.board, camera, palette);
    scene.pen.save();
    scene.pen.beginPath();
    scene.pen.rect(0, 0, game.board.width, game.board.height);
    scene.pen.clip();
    if (this.option("sight").checked) drawSight(scene);
    scene.pen.restore();
    this.stampWalls(scene);
    if (this.option("trail").checked) {
      drawTrail(scene);
      drawCrosses(scene);
    }
    if (this.option("routes").checked) drawRoutes(scene);
    drawNpcs(scene);
    drawPlayer(scene);
    const [x, y] = [(at[0] + 0.5 - camera.left) * cell, (at[1] + 0.5 - camera.top) * cell];
    this.speak(game.moodAt(t)?.words, x, y, camera);
    this.map.hidden = !following;
    this.map.classList.toggle("aside", x > 0.6 * camera.width && y < 0.45 * camera.height);
    if (following) this.drawMap(scene);
  }

  /**
   * Walls are most of the work of a frame, so they are drawn again only when the camera moves.
   * @param {import("./scene.js").Scene} scene
   */
  stampWalls({ pen, camera, palette, game }) {
    const view = JSON.stringify(camera);
    const { layer, view: drawn } = this.walls.get(pen.canvas) ?? { layer: document.createElement("canvas") };
    if (view !== drawn) {
      const layerPen = penFor(layer, camera);
      drawWalls(layerPen, game.board, camera, palette);
      drawEnds(layerPen, game.board, camera, palette);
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
    const left = clamp(x - bubble.offsetWidth / 2, 0, width - bubble.offsetWidth);
    bubble.style.translate = `${left}px ${above < 0 ? y + gap : above}px`;
    bubble.style.setProperty("--tail", `${x - left}px`);
    bubble.classList.toggle("below", above < 0);
  }
}
