// The ratings of layouts as a histogram, and some of them as pictures that open in the closer look.

import { Chart, shareTicks } from "./chart.js";
import { find, html, menu, onLayout, setShown, setText } from "./dom.js";
import { drawBars } from "./endings.js";
import { counted, greatest, percent, sum } from "./numbers.js";
import { drawPicture, markEntries } from "./picture.js";

/**
 * @typedef {{name: string, note: string, target: number | null, counts: number[]}} Ratings
 * @typedef {object} Thumbnail As `layouts.rs` writes it.
 * @property {number | null} survey
 * @property {string[]} names
 * @property {string} rate
 * @property {string} about
 * @property {import("./picture.js").Picture} picture
 * @typedef {{first: number, surveys: Ratings[], thumbnails: Thumbnail[]}} Layouts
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
export function showLayouts(root, { first, surveys, thumbnails }, boards) {
  let chosen = first;
  const cards = thumbnails.map((thumbnail) => {
    const canvas = document.createElement("canvas");
    const title = html("b", {}, `${thumbnail.names[2]}: wins ${thumbnail.rate}`);
    const card = html("button", {}, title, html("span", {}, thumbnail.about), html("span", {}, canvas));
    card.addEventListener("click", () => document.querySelector("#closeup") && lookCloserAt(thumbnail.names));
    return { thumbnail, canvas, card };
  });
  find(root, ".thumbnails", HTMLElement).append(...cards.map(({ card }) => card));
  setShown(root, ".thumbnails-note", cards.length > 0);

  function draw() {
    drawRatings(find(root, ".ratings", HTMLElement), surveys[chosen]);
    for (const { thumbnail, card } of cards) card.hidden = (thumbnail.survey ?? chosen) !== chosen;
    for (const { thumbnail, canvas, card } of cards) {
      if (!card.hidden) drawPicture(canvas, thumbnail.picture, boards, 260);
    }
    const pictures = cards.filter(({ card }) => !card.hidden).map(({ thumbnail }) => thumbnail.picture);
    const hasKinds = pictures.some(({ cast }) => cast);
    find(root, ".cast", HTMLElement).replaceChildren(...(hasKinds ? markEntries(pictures) : []));
    setShown(root, ".cast", hasKinds);
  }
  const names = surveys.map(({ name }) => name);
  find(root, ".menus", HTMLElement).append(
    menu("difficulty", names, first, (index) => ((chosen = index), draw())),
  );
  draw();
  onLayout(root, draw);
}
