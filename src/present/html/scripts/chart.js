// What all charts share: the frame, the axes, the legend, and a cursor for the pointer and the keyboard.

import { find, html, svg } from "./dom.js";
import { clamp } from "./numbers.js";

/** @typedef {{at: number, label: string}} Tick `at` runs from 0 to 1 along its axis. */

/**
 * Round values from `low` to `high`, about `count` of them.
 * @type {(low: number, high: number, count: number, label: (value: number) => string) => Tick[]}
 */
export function roundTicks(low, high, count, label) {
  const rough = (high - low) / Math.max(1, count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const ticks = [];
  for (let index = Math.ceil(low / step); index * step <= high * (1 + 1e-9); index++) {
    const value = Number((index * step).toPrecision(12));
    ticks.push({ at: (value - low) / (high - low), label: label(value) });
  }
  return ticks;
}

/** @type {(top: number) => Tick[]} */
export const shareTicks = (top) => roundTicks(0, 100 * top, 5, (points) => `${points}%`);

/**
 * Ticks in the middle of equal slots, for as many labels as have room.
 * @type {(labels: string[], pixels: number, pixelsEach: number) => Tick[]}
 */
export function slotTicks(labels, pixels, pixelsEach) {
  const stride = Math.ceil((labels.length * pixelsEach) / pixels);
  const ticks = labels.map((label, index) => ({
    at: (index + 0.5) / labels.length,
    label: shortened(label),
  }));
  return ticks.filter((_, index) => index % stride === 0);
}

/** @type {(label: string) => string} */
const shortened = (label) => (label.length > 12 ? `…${label.slice(-11)}` : label);

/** @type {(labels: string[]) => number} */
export const labelWidth = (labels) =>
  12 + 7 * labels.reduce((most, label) => Math.max(most, shortened(label).length), 0);

export class Chart {
  /**
   * Empties a figure's plot for a new chart.
   * @param {HTMLElement} figure
   * @param {number} height
   * @param {number} left Room for the labels of the upright axis.
   */
  constructor(figure, height, left = 42) {
    const plot = find(figure, ".plot", HTMLElement);
    const width = Math.max(200, plot.clientWidth);
    this.figure = figure;
    this.left = left;
    this.top = 10;
    this.width = width - left - 14;
    this.height = height - this.top - 42;
    this.picture = svg("svg", { width, height, "aria-hidden": "true" });
    plot.replaceChildren(this.picture);
  }

  /** @param {number} at */
  x(at) {
    return Math.round(10 * (this.left + at * this.width)) / 10;
  }

  /** @param {number} at */
  y(at) {
    return Math.round(10 * (this.top + (1 - at) * this.height)) / 10;
  }

  /** @type {(...parts: Parameters<typeof svg>) => SVGElement} */
  add(...parts) {
    return this.picture.appendChild(svg(...parts));
  }

  /**
   * @param {Tick[]} across
   * @param {string} title
   * @param {Tick[]} up
   */
  axes(across, title, up) {
    for (const { at, label } of up) {
      this.add("path", { class: "rule", d: `M${this.left} ${this.y(at)}h${this.width}` });
      this.add("text", { x: this.left - 7, y: this.y(at) + 4, "text-anchor": "end" }, label);
    }
    for (const { at, label } of across) {
      this.add("path", { class: "tick", d: `M${this.x(at)} ${this.y(0)}v4` });
      this.add("text", { x: this.x(at), y: this.y(0) + 18, "text-anchor": "middle" }, label);
    }
    this.add("text", { class: "title", x: this.x(0.5), y: this.y(0) + 37, "text-anchor": "middle" }, title);
  }

  /** @param {[string, SVGElement][]} entries Each name with its sample, which is 26 by 12. */
  legend(entries) {
    const items = entries.map(([name, sample]) =>
      html("span", {}, svg("svg", { width: 26, height: 12 }, sample), name),
    );
    find(this.figure, ".legend", HTMLElement).replaceChildren(...items);
  }

  /**
   * A cursor that moves over these places along the chart.
   * @param {number[]} places
   * @param {(index: number) => string} describe
   */
  readAcross(places, describe) {
    const line = this.add("path", { class: "cursor" });
    /** @type {(x: number) => number} */
    const nearest = (x) =>
      places.reduce(
        (best, at, index) => (Math.abs(this.x(at) - x) < Math.abs(this.x(places[best]) - x) ? index : best),
        0,
      );
    addCursor(
      this.figure,
      [places.length, 1],
      (x) => [nearest(x), 0],
      ([index]) => {
        line.setAttribute("d", `M${this.x(places[index])} ${this.top}v${this.height}`);
        return describe(index);
      },
    );
  }
}

/**
 * Lets the pointer and the arrow keys move over a grid of figures, and writes each under the chart.
 * @param {HTMLElement} figure
 * @param {number[]} size Columns and rows.
 * @param {(x: number, y: number) => number[]} locate From pixels in the plot to a column and a row.
 * @param {(place: number[]) => string} visit Marks a place, and returns its words.
 */
export function addCursor(figure, size, locate, visit) {
  const plot = find(figure, ".plot", HTMLElement);
  const readout = find(figure, ".readout", HTMLElement);
  let place = [0, 0];
  /** @param {number[]} wanted */
  const go = (wanted) => {
    place = wanted.map((index, axis) => clamp(Math.floor(index), 0, size[axis] - 1));
    readout.textContent = visit(place);
  };
  readout.textContent = "";
  plot.onfocus = () => go(place);
  plot.onpointermove = plot.onpointerdown = ({ clientX, clientY }) => {
    const { left, top } = (plot.firstElementChild ?? plot).getBoundingClientRect();
    go(locate(clientX - left, clientY - top));
  };
  /** @type {Record<string, number[]>} */
  const moves = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
    Home: [-size[0], 0],
    End: [size[0], 0],
  };
  plot.onkeydown = (event) => {
    if (!(event.key in moves)) return;
    event.preventDefault();
    go(place.map((index, axis) => index + moves[event.key][axis]));
  };
}
