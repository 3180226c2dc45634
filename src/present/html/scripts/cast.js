// The kinds in one game: their patrols, and the legend that names them.

import { paint } from "./board.js";
import { html, svg } from "./dom.js";
import { colourOf, swatchOf } from "./looks.js";
import { unpack } from "./numbers.js";

/**
 * @typedef {{name: string, about: string, look: import("./looks.js").Look, patrols: string[][]}} Troop
 *   The NPCs of one kind, or the ordinary ones.
 * @typedef {{troops: Troop[], npcs: string} | null | undefined} CastData As `cast.rs` writes it. A game without
 *   kinds has none.
 */

/** How far each kind's patrols keep from the middle of a cell, so that one does not hide another. */
const PATROL_LANES = [0, 0.14, -0.14, 0.28, -0.28];

export class Cast {
  /** @param {CastData} data */
  constructor(data) {
    this.troops = data?.troops ?? [];
    const [places, sights] = unpack(data?.npcs ?? "", 2);
    this.troopOfNpc = places.map((place) => this.troops[place]);
    this.sights = sights;
    this.patrolling = this.troops.filter(({ patrols }) => patrols.length > 0);
    this.patrols = this.patrolling.map(({ look, patrols }, index) => {
      const middle = 0.5 + PATROL_LANES[index % PATROL_LANES.length];
      const [line, rings] = [new Path2D(), new Path2D()];
      for (const [[cols, rows], [stopCols, stopRows]] of patrols.map((both) =>
        both.map((cells) => unpack(cells, 2)),
      )) {
        cols.forEach((col, step) => line[step ? "lineTo" : "moveTo"](col + middle, rows[step] + middle));
        stopCols.forEach((col, stop) =>
          rings.roundRect(col + middle - 0.13, stopRows[stop] + middle - 0.13, 0.26, 0.26, 0.13),
        );
      }
      return { colour: colourOf(look), line, rings };
    });
  }

  /** @param {number} npc */
  lookOf(npc) {
    return this.troopOfNpc[npc]?.look;
  }

  /**
   * An NPC's index, with its kind if it has one.
   * @param {number} npc
   */
  nameOf(npc) {
    return this.lookOf(npc) ? `${npc} (${this.troopOfNpc[npc].name})` : String(npc);
  }

  /**
   * @param {import("./board.js").Pen} pen
   * @param {import("./board.js").Camera} camera
   * @param {import("./board.js").Palette} palette
   */
  drawPatrols(pen, camera, palette) {
    for (const { colour, line, rings } of this.patrols) {
      paint(pen, palette[colour], 1, () => {
        pen.lineWidth = Math.max(0.05, 1.2 / camera.cell);
        pen.stroke(line);
        paint(pen, palette.floor, 1, () => pen.fill(rings));
        pen.stroke(rings);
      });
    }
  }

  /** A legend's entry for each kind that patrols. */
  patrolEntries() {
    return this.patrolling.map(({ name, look }) => {
      const style = `color:var(--${colourOf(look)})`;
      const parts = [svg("path", { d: "M-10 0H10" }), svg("circle", { r: 3.5 })];
      const sample = svg("svg", { class: "swatch patrol", viewBox: "-11 -11 22 22", style }, ...parts);
      return html("span", {}, sample, html("span", {}, "patrol of ", html("bdi", {}, name)));
    });
  }
}

/**
 * A legend's entry for a kind. `about` follows the name.
 * @type {(troop: Troop, about?: string) => HTMLElement}
 */
export const troopEntry = ({ name, look }, about = "") =>
  html(
    "span",
    {},
    swatchOf(look),
    html("span", {}, html("bdi", {}, name), about && html("small", {}, ` ${about}`)),
  );

/**
 * Fills the legend of a game.
 * @type {(legend: HTMLElement, cast: Cast, withHints: boolean) => void}
 */
export function showCast(legend, cast, withHints) {
  const entries = cast.troops.map((troop) => troopEntry(troop, withHints ? troop.about : ""));
  legend.replaceChildren(...entries, ...(withHints ? cast.patrolEntries() : []));
  legend.hidden = entries.length === 0;
}
