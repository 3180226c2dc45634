// Curves of rates, told apart by their dashes as well as their colours.

import { svg } from "./dom.js";

/**
 * @typedef {{at: number, value: number, low?: number, high?: number}} Point A `value` of NaN is a gap.
 * @typedef {{name: string, points: Point[], target?: number | null}} Curve
 */

const DASHES = ["none", "9 4", "2 4", "12 4 2 4", "5 5", "16 4", "2 4 2 4 9 4", "1 7"];
export const MOST_CURVES = DASHES.length;
/** With more points than this, dots would hide the line. */
const MOST_DOTS = 40;

/** @type {(chart: import("./chart.js").Chart, curves: Curve[]) => void} */
export function drawCurves(chart, curves) {
  /** @type {(index: number) => import("./dom.js").Attributes} */
  const look = (index) => ({
    class: "curve",
    color: `var(--series-${index})`,
    "stroke-dasharray": DASHES[index],
  });
  /** @type {(points: Point[], end: "value" | "low" | "high") => string[]} */
  const along = (points, end) =>
    points.map((point) => `${chart.x(point.at)} ${chart.y(point[end] ?? point.value)}`);
  for (const target of new Set(curves.flatMap((curve) => curve.target ?? []))) {
    chart.add("path", { class: "aim", d: `M${chart.left} ${chart.y(target)}h${chart.width}` });
    const label = `target ${Number((100 * target).toFixed(1))}%`;
    chart.add("text", { class: "aim", x: chart.x(1), y: chart.y(target) + (target > 0.95 ? 13 : -4) }, label);
  }
  curves.forEach(({ points }, index) => {
    const { color } = look(index);
    for (const run of unbroken(points)) {
      const band = [...along(run, "low"), ...along(run, "high").reverse()];
      chart.add("path", { class: "band", color, d: `M${band.join("L")}Z` });
      chart.add("path", { ...look(index), d: `M${along(run, "value").join("L")}` });
      const dots = run[0].low !== undefined && (points.length <= MOST_DOTS || run.length === 1);
      if (dots) chart.add("path", { class: "dots", color, d: `M${along(run, "value").join("h0M")}h0` });
    }
  });
  chart.legend(curves.map(({ name }, index) => [name, svg("path", { ...look(index), d: "M0 6h26" })]));
}

/** @type {(points: Point[]) => Point[][]} */
function unbroken(points) {
  /** @type {Point[][]} */
  const runs = [[]];
  for (const point of points) {
    if (Number.isNaN(point.value)) runs.push([]);
    else runs[runs.length - 1].push(point);
  }
  return runs.filter((run) => run.length > 0);
}
