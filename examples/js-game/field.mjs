// A field of obstacles, and routes across it.

/** @typedef {number[]} Cell A column and a row. */

/** The steps up, right, down and left. */
export const WAYS = [
  { name: "up", by: [0, -1] },
  { name: "right", by: [1, 0] },
  { name: "down", by: [0, 1] },
  { name: "left", by: [-1, 0] },
];

/** @type {(cell: Cell, way: number) => Cell} */
export const beside = (cell, way) => cell.map((part, axis) => part + WAYS[way].by[axis]);

/** @type {(a: Cell, b: Cell) => number} */
export const apart = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

export class Field {
  /**
   * @param {number} width
   * @param {number} height
   * @param {Cell[]} obstacles
   */
  constructor(width, height, obstacles) {
    this.width = width;
    this.height = height;
    this.obstacles = new Set(obstacles.map(String));
    this.cells = Array.from({ length: width * height }, (_, n) => [n % width, Math.floor(n / width)]);
  }

  /** @param {Cell} cell */
  isFree(cell) {
    const [col, row] = cell;
    return col >= 0 && col < this.width && row >= 0 && row < this.height && !this.obstacles.has(`${cell}`);
  }

  /**
   * The sum of up 1, right 2, down 4 and left 8 for the open sides.
   * @param {Cell} cell
   */
  sides(cell) {
    const open = WAYS.map((_, way) => this.isFree(cell) && this.isFree(beside(cell, way)));
    return open.reduce((sum, isOpen, way) => sum + (isOpen ? 2 ** way : 0), 0);
  }

  /**
   * The cells after `from` on the A* route, or none if there is no way.
   * @param {Cell} from
   * @param {Cell} to
   */
  route(from, to) {
    const open = [{ at: from, total: 0, path: /** @type {Cell[]} */ ([]) }];
    const fewest = new Map([[`${from}`, 0]]);
    for (let best; (best = open.shift());) {
      if (apart(best.at, to) === 0) return best.path;
      for (const way of [0, 1, 2, 3]) {
        const at = beside(best.at, way);
        const path = [...best.path, at];
        if (!this.isFree(at) || path.length >= (fewest.get(`${at}`) ?? Infinity)) continue;
        fewest.set(`${at}`, path.length);
        open.push({ at, path, total: path.length + Math.abs(at[0] - to[0]) + Math.abs(at[1] - to[1]) });
      }
      // The sort is stable, so among equal totals the cell that was queued first stays first.
      open.sort((a, b) => a.total - b.total);
    }
    return [];
  }
}
