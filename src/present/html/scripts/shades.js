// The scales of the heat maps. Each runs one way in lightness, so it reads in grey as well.

import { find, html } from "./dom.js";

/** @typedef {number[][]} Scale Red, green and blue at even distances. */

/** @type {Scale} */
export const RATE_SCALE = [
  [252, 246, 222],
  [190, 226, 185],
  [92, 184, 185],
  [36, 112, 170],
  [22, 44, 110],
];

/** @type {Scale} */
const HURT_ON_LIGHT = [
  [255, 238, 204],
  [252, 185, 110],
  [236, 112, 64],
  [190, 40, 56],
  [100, 12, 52],
];

/** @type {Scale} */
const HURT_ON_DARK = [
  [50, 28, 44],
  [130, 34, 62],
  [214, 80, 62],
  [250, 166, 96],
  [255, 238, 204],
];

/** A cell with no hits shows the floor, so this scale starts near the floor's colour. */
export const hurtScale = () =>
  matchMedia("(prefers-color-scheme: dark)").matches ? HURT_ON_DARK : HURT_ON_LIGHT;

/** @type {(scale: Scale, at: number) => string} */
export function shade(scale, at) {
  const position = at * (scale.length - 1);
  const stop = Math.min(Math.floor(position), scale.length - 2);
  const mixed = scale[stop].map((part, index) => part + (position - stop) * (scale[stop + 1][index] - part));
  return `rgb(${mixed.map(Math.round).join(" ")})`;
}

/** @type {(figure: HTMLElement, scale: Scale, low: string, high: string, ...more: string[]) => void} */
export function showScale(figure, scale, low, high, ...more) {
  const stops = scale.map((colour) => `rgb(${colour.join(" ")})`);
  const bar = html("i", { class: "scale", style: `background:linear-gradient(90deg,${stops.join(",")})` });
  const notes = more.map((note) => html("span", {}, note));
  find(figure, ".legend", HTMLElement).replaceChildren(html("span", {}, low, bar, high), ...notes);
}
