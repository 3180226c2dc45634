// Numbers on their way into the page, and on their way to the reader.

/**
 * Reads the columns of a table that `packed.rs` wrote.
 * @type {(text: string, width: number) => number[][]}
 */
export function unpack(text, width) {
  const columns = Array.from({ length: width }, () => /** @type {number[]} */ ([]));
  let [field, folded, weight] = [0, 0, 1];
  for (let index = 0; index < text.length; index++) {
    const digit = digitAt(text, index);
    folded += (digit % 32) * weight;
    weight *= 32;
    if (digit >= 32) continue;
    const column = columns[field++ % width];
    column.push((column.at(-1) ?? 0) + (folded % 2 ? -(folded + 1) / 2 : folded / 2));
    [folded, weight] = [0, 1];
  }
  return columns;
}

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGIT_VALUES = Int8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(String.fromCharCode(code)));

/** @type {(text: string, index: number) => number} */
export const digitAt = (text, index) => DIGIT_VALUES[text.charCodeAt(index)];

/**
 * How many of the sorted `times` are at or before `t`.
 * @type {(times: number[], t: number) => number}
 */
export function countUpTo(times, t) {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (times[middle] <= t) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(values: number[]) => number} */
export const greatest = (values) => values.reduce((most, value) => (value > most ? value : most), 0);

/** @type {(count: number) => string} */
export const grouped = (count) => count.toLocaleString("en-US");

/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${grouped(count)} ${thing}${count === 1 ? "" : "s"}`;

/**
 * Rounds exactly as the tables do. Only a rate of exactly none or all is shown as 0 or 100.
 * @type {(rate: number) => string}
 */
export function percent(rate) {
  if (rate > 0 && rate < 0.0005) return "<0.1%";
  return rate >= 0.9995 && rate < 1 ? ">99.9%" : `${(Math.round(1000 * rate) / 10).toFixed(1)}%`;
}

/** From here on, a time is told in minutes and hours. */
export const LONG_MS = 600_000;

/**
 * A game's time in words, as `text.rs` writes it.
 * @type {(ms: number) => string}
 */
export function seconds(ms) {
  /** @param {number} part */
  const inSeconds = (part) => `${(Math.floor(part / 10) / 100).toFixed(2)} s`;
  if (ms < LONG_MS) return inSeconds(ms);
  const [hours, minutes] = [Math.floor(ms / 3_600_000), Math.floor(ms / 60_000) % 60];
  return `${hours ? `${grouped(hours)} h ` : ""}${minutes} min ${inSeconds(ms % 60_000)}`;
}
