// When and how a group's games end: survival, the spread of times, and the hearts left.

import { Chart, labelWidth, roundTicks, shareTicks, slotTicks } from "./chart.js";
import { drawCurves } from "./curves.js";
import { setText, svg } from "./dom.js";
import { counted, greatest, grouped, percent, seconds, sum } from "./numbers.js";

/**
 * @typedef {object} Endings As `study.rs` writes them.
 * @property {number} games
 * @property {number} bin_ms
 * @property {number[]} wins Those in each stretch of `bin_ms`.
 * @property {number[]} losses
 * @property {number[]} hearts The games that ended with none, one, and so on.
 * @property {number[]} hearts_in_wins The wins among those.
 */

const ENDINGS_HEIGHT = 220;

/** @type {(chart: Chart, endings: Endings, top: number) => void} */
function timeAxes(chart, { wins, bin_ms }, top) {
  const span = wins.length * bin_ms;
  const [unit, name] = span > 18e6 ? [36e5, "hours"] : span > 6e5 ? [6e4, "minutes"] : [1000, "seconds"];
  chart.axes(roundTicks(0, span / unit, chart.width / 55, grouped), `${name} into the game`, shareTicks(top));
}

/** @type {(figure: HTMLElement, endings: Endings) => void} */
export function drawSurvival(figure, endings) {
  const { games, wins, losses, bin_ms } = endings;
  const places = Array.from({ length: wins.length + 1 }, (_, bin) => bin / wins.length);
  const won = places.map((at, bin) => ({ at, value: sum(wins.slice(0, bin)) / games }));
  const alive = places.map((at, bin) => ({ at, value: 1 - sum(losses.slice(0, bin)) / games }));
  const chart = new Chart(figure, ENDINGS_HEIGHT);
  setText(figure, ".note", "The share of all games, as time goes on.");
  timeAxes(chart, endings, 1);
  drawCurves(chart, [
    { name: "at the goal", points: won },
    { name: "still with a heart", points: alive },
  ]);
  chart.readAcross(places, (bin) => {
    const [left, home] = [alive, won].map((points) => percent(points[bin].value));
    return `By ${seconds(bin * bin_ms)}: ${left} still with a heart, ${home} at the goal`;
  });
}

/** @type {(chart: Chart, layers: string[]) => void} */
function barLegend(chart, layers) {
  chart.legend(layers.map((name) => [name, svg("rect", { class: name, width: 26, height: 12 })]));
}

/**
 * Stacks bars of counts, a list for each class of the style sheet. Returns the middle of each.
 * @type {(chart: Chart, most: number, layers: Record<string, number[]>) => number[]}
 */
export function drawBars(chart, most, layers) {
  const below = Object.values(layers)[0].map(() => 0);
  const slot = chart.width / below.length;
  const width = Math.min(64, slot * 0.84);
  const middles = below.map((_, bin) => (bin + 0.5) / below.length);
  for (const [name, counts] of Object.entries(layers)) {
    const bars = counts.map((count, bin) => {
      const [from, to] = [below[bin], (below[bin] += count)].map((level) => chart.y(level / most));
      return `M${chart.x(middles[bin]) - width / 2} ${from}V${to}h${width}V${from}Z`;
    });
    chart.add("path", { class: name, d: bars.join("") });
  }
  return middles;
}

/** @type {(figure: HTMLElement, endings: Endings) => void} */
export function drawTimes(figure, endings) {
  const { games, wins, losses, bin_ms } = endings;
  const most = Math.min(games, 1.08 * Math.max(1, greatest(wins.map((count, bin) => count + losses[bin]))));
  const chart = new Chart(figure, ENDINGS_HEIGHT);
  const unseen = games - sum(wins) - sum(losses);
  setText(
    figure,
    ".note",
    unseen
      ? `Not shown: ${counted(unseen, "game")} that ended later, timed out or failed.`
      : "The share of all games that ends at each time.",
  );
  timeAxes(chart, endings, most / games);
  barLegend(chart, ["wins", "losses"]);
  chart.readAcross(drawBars(chart, most, { losses, wins }), (bin) => {
    const stretch = `${seconds(bin * bin_ms)} to ${seconds((bin + 1) * bin_ms)}`;
    return `${stretch}: ${grouped(wins[bin])} won, ${grouped(losses[bin])} lost`;
  });
}

/** @type {(figure: HTMLElement, endings: Endings) => void} */
export function drawHearts(figure, { games, hearts, hearts_in_wins: wins }) {
  const most = Math.min(games, 1.08 * greatest(hearts));
  const chart = new Chart(figure, innerWidth > 760 ? 1.6 * ENDINGS_HEIGHT : ENDINGS_HEIGHT);
  const labels = hearts.map((_, left) => String(left));
  chart.axes(
    slotTicks(labels, chart.width, labelWidth(labels)),
    "hearts at the end",
    shareTicks(most / games),
  );
  const losses = hearts.map((count, left) => (left ? 0 : count));
  const unfinished = hearts.map((count, left) => count - wins[left] - losses[left]);
  barLegend(chart, sum(unfinished) ? ["wins", "losses", "unfinished"] : ["wins", "losses"]);
  chart.readAcross(drawBars(chart, most, { losses, wins, unfinished }), (left) => {
    const share = `${counted(hearts[left], "game")}, ${percent(hearts[left] / games)}`;
    const notWon = unfinished[left] ? `; ${grouped(unfinished[left])} of them timed out or failed` : "";
    return `${counted(left, "heart")} left: ${share}${notWon}`;
  });
}
