// A sweep's curves and heat map: a slice through a grid of any number of keys.

import { Chart, addCursor, labelWidth, roundTicks, shareTicks, slotTicks } from "./chart.js";
import { MOST_CURVES, drawCurves } from "./curves.js";
import { find, html, menu, onLayout, setShown, setText } from "./dom.js";
import { clamp, grouped, percent, unpack } from "./numbers.js";
import { RATE_SCALE, shade, showScale } from "./shades.js";

/**
 * @typedef {{name: string, values: string[]}} Axis
 * @typedef {{name: string, target: number | null, rates: string}} Series
 *   `rates` has each point's wins plus one, or 0 with no playable board, and its interval in thousandths.
 *   The last axis changes fastest.
 * @typedef {{axes: Axis[], series: Series[], first: number, games: number}} SweepData
 */

const UNPLAYABLE = "no playable board";

/** @type {(rate: number) => string} */
function wholePercent(rate) {
  if (rate > 0 && rate < 0.005) return "<1";
  return rate >= 0.995 && rate < 1 ? ">99" : String(Math.round(100 * rate));
}

export class SweepView {
  /**
   * @param {HTMLElement} root
   * @param {SweepData} data
   */
  constructor(root, data) {
    this.root = root;
    this.data = data;
    this.rates = data.series.map((series) => unpack(series.rates, 3));
    this.across = 0;
    this.down = 1;
    this.series = data.first;
    /** The value at which each key is held, where it is on no axis of a chart. */
    this.held = data.axes.map((axis) => Math.floor((axis.values.length - 1) / 2));
    this.draw();
    onLayout(root, () => this.draw());
  }

  /**
   * @param {number} series
   * @param {Record<number, number>} moved The axes that are not at their held values.
   */
  rate(series, moved) {
    const { axes, games } = this.data;
    const index = axes.reduce(
      (before, axis, at) => before * axis.values.length + (moved[at] ?? this.held[at]),
      0,
    );
    const [winsAndOne, low, high] = this.rates[series].map((column) => column[index]);
    const wins = winsAndOne - 1;
    if (wins < 0) return { value: NaN, low: NaN, high: NaN, text: UNPLAYABLE };
    const text = `${percent(wins / games)} (${(low / 10).toFixed(1)}–${(high / 10).toFixed(1)})`;
    return { value: wins / games, low: low / 1000, high: high / 1000, text };
  }

  draw() {
    const focused = [...this.root.querySelectorAll("select")].findIndex(
      (select) => select === document.activeElement,
    );
    setShown(this.root, ".heat", this.data.axes.length > 1);
    this.drawMenus();
    if (this.data.axes.length > 1) this.drawHeat(find(this.root, ".heat", HTMLElement));
    this.drawSlice(find(this.root, ".slice", HTMLElement));
    this.root.querySelectorAll("select")[focused]?.focus();
  }

  drawMenus() {
    const { axes, series } = this.data;
    /** @type {(label: string, choices: string[], chosen: number, set: (index: number) => unknown) => HTMLElement[]} */
    const offer = (label, choices, chosen, set) =>
      choices.length > 1 ? [menu(label, choices, chosen, (index) => (set(index), this.draw()))] : [];
    /** @type {(at: number) => HTMLElement[]} */
    const hold = (at) =>
      offer(axes[at].name, axes[at].values, this.held[at], (index) => (this.held[at] = index));
    const [keys, { across, down }] = [axes.map((axis) => axis.name), this];
    const choosable = axes.length > 1 || series.length > MOST_CURVES ? series.map(({ name }) => name) : [];
    find(this.root, ".menus", HTMLElement).replaceChildren(
      ...offer("Played", choosable, this.series, (index) => (this.series = index)),
      ...offer("Across", keys, across, (to) =>
        Object.assign(this, { across: to, down: to === down ? across : down }),
      ),
      ...offer("Down", keys, down, (to) =>
        Object.assign(this, { down: to, across: to === across ? down : across }),
      ),
      ...axes.flatMap((_, at) => (at === across || at === down ? [] : hold(at))),
    );
    const [from, to] = this.curvesShown;
    const others = `Curves ${from + 1} to ${to} of ${series.length}. The menu “Played” leads to the others.`;
    find(this.root, ".slice .note", HTMLElement).replaceChildren(
      series.length > MOST_CURVES ? others : "",
      ...(axes.length > 1 ? hold(down) : []),
    );
  }

  /** The first series that has a curve, and the one after the last. The chosen one is among them. */
  get curvesShown() {
    const count = this.data.series.length;
    const first = Math.min(this.series - (this.series % MOST_CURVES), Math.max(0, count - MOST_CURVES));
    return [first, Math.min(count, first + MOST_CURVES)];
  }

  /** @param {HTMLElement} figure */
  drawSlice(figure) {
    const { name, values } = this.data.axes[this.across];
    const [first, end] = this.curvesShown;
    const chart = new Chart(figure, clamp(0.42 * figure.clientWidth, 260, 380));
    const numbers = values.map(Number);
    const isScale = values.length > 1 && numbers.every((number, at) => number > (numbers[at - 1] ?? -1));
    const [low, high] = [numbers[0], numbers[numbers.length - 1]];
    const places = numbers.map((number, at) =>
      isScale ? (number - low) / (high - low) : (at + 0.5) / values.length,
    );
    const ticks = isScale
      ? roundTicks(low, high, Math.min(high - low, chart.width / 60), grouped)
      : slotTicks(values, chart.width, labelWidth(values));
    chart.axes(ticks, name, shareTicks(1));
    const curves = this.data.series.slice(first, end).map((series, index) => ({
      ...series,
      points: places.map((at, value) => ({ at, ...this.rate(first + index, { [this.across]: value }) })),
    }));
    drawCurves(chart, curves);
    setText(figure, "h3", `Win rate by ${name}`);
    chart.readAcross(places, (at) => {
      return `${name}=${values[at]}: ${curves.map((curve) => `${curve.name} ${curve.points[at].text}`).join("; ")}`;
    });

    const details = find(figure, "details", HTMLDetailsElement);
    /** @type {(tag: string, cells: string[]) => HTMLElement} */
    const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, { class: "figure" }, cell)));
    const fill = () => {
      const body = html("tbody");
      values.forEach((value, at) =>
        body.append(row("td", [value, ...curves.map((curve) => curve.points[at].text)])),
      );
      const head = html("thead", {}, row("th", [name, ...curves.map((curve) => curve.name)]));
      find(details, "table", HTMLElement).replaceChildren(head, body);
    };
    details.ontoggle = fill;
    if (details.open) fill();
  }

  /** @param {HTMLElement} figure */
  drawHeat(figure) {
    const [across, down] = [this.data.axes[this.across], this.data.axes[this.down]];
    const [cols, rows] = [across.values.length, down.values.length];
    const { name, target } = this.data.series[this.series];
    const chart = new Chart(figure, 52 + Math.min(440, 40 * rows), labelWidth(down.values) + 20);
    const upright = slotTicks(down.values, chart.height, 18).map(({ at, label }) => ({ at: 1 - at, label }));
    chart.axes(slotTicks(across.values, chart.width, labelWidth(across.values)), across.name, upright);
    const turned = `translate(12 ${chart.y(0.5)}) rotate(-90)`;
    chart.add("text", { class: "title", transform: turned, "text-anchor": "middle" }, down.name);
    const [width, height] = [chart.width / cols, chart.height / rows];
    /** @type {(col: number, row: number) => ReturnType<SweepView["rate"]>} */
    const rate = (col, row) => this.rate(this.series, { [this.across]: col, [this.down]: row });
    /** @type {(col: number, row: number) => string} */
    const box = (col, row) =>
      `M${chart.left + col * width} ${chart.top + row * height}h${width}v${height}h${-width}Z`;

    // One path for each whole percent, so that thousands of points make at most a hundred elements.
    /** @type {Map<number, string>} */
    const boxes = new Map();
    /** @type {[import("./dom.js").Attributes, string][]} */
    const labels = [];
    let contour = "";
    for (let index = 0; index < cols * rows; index++) {
      const [col, row] = [index % cols, Math.floor(index / cols)];
      const [x, y, { value }] = [chart.left + col * width, chart.top + row * height, rate(col, row)];
      const points = Math.round(100 * value);
      boxes.set(points, (boxes.get(points) ?? "") + box(col, row));
      const place = { class: value > 0.64 ? "on-dark" : "on-light", x: x + width / 2, y: y + height / 2 + 4 };
      if (width >= 24 && height >= 16 && points >= 0) labels.push([place, wholePercent(value)]);
      if (target === null) continue;
      /** @type {(other: number) => boolean} */
      const crosses = (other) => (value >= target && other < target) || (value < target && other >= target);
      if (col > 0 && crosses(rate(col - 1, row).value)) contour += `M${x} ${y}v${height}`;
      if (row > 0 && crosses(rate(col, row - 1).value)) contour += `M${x} ${y}h${width}`;
    }
    for (const [points, d] of boxes) {
      chart.add("path", {
        class: "box",
        d,
        fill: points >= 0 ? shade(RATE_SCALE, points / 100) : "url(#void)",
      });
    }
    for (const [place, text] of labels) chart.add("text", place, text);
    for (const look of ["halo", "contour"]) chart.add("path", { class: look, d: contour });
    const notes = [
      contour && `line: the target of ${percent(target ?? 0)}`,
      boxes.has(NaN) && `hatched: ${UNPLAYABLE}`,
    ];
    showScale(figure, RATE_SCALE, "0%", "100%", ...notes.flatMap((note) => note || []));
    setText(figure, "h3", `Win rate in percent: ${name}`);
    const cursor = chart.add("path", { class: "picked" });
    addCursor(
      figure,
      [cols, rows],
      (x, y) => [(x - chart.left) / width, (y - chart.top) / height],
      ([col, row]) => {
        cursor.setAttribute("d", box(col, row));
        return `${across.name}=${across.values[col]} ${down.name}=${down.values[row]}: ${rate(col, row).text}`;
      },
    );
  }
}
