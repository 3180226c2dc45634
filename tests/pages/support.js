// Makes pages with the binary, and opens them in the Chromium that is on the PATH.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { parse } from "csv-parse/sync";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const ROOT = resolve(import.meta.dirname, "../..");
const BINARY = resolve(ROOT, process.env.MAZESIM ?? "target/debug/mazesim");

export const DESKTOP = { width: 1200, height: 900 };
export const PHONE = { width: 360, height: 740 };

const folder = mkdtempSync(join(tmpdir(), "mazesim-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((place) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(place, name)))
  .find(existsSync);
assert(executablePath, "no chromium is on the PATH");
export const browser = await chromium.launch({ executablePath });

/** @type {(name: string, text: string) => void} */
export const write = (name, text) => writeFileSync(join(folder, name), text);

/** @type {(name: string) => string} */
export const read = (name) => readFileSync(join(folder, name), "utf8");

/** @type {(name: string) => Record<string, string>[]} */
export const readCsv = (name) => parse(read(name), { columns: true });

/**
 * Runs the binary with these words, and then with `more` as they are.
 * @type {(words: string, ...more: string[]) => void}
 */
export function mazesim(words, ...more) {
  const ran = spawnSync(BINARY, [...words.split(" "), ...more], { cwd: folder, encoding: "utf8" });
  assert.equal(ran.status, 0, `mazesim ${words}: ${ran.error ?? ran.stderr}`);
}

/**
 * Opens a page for `use`. Any console message, error, dialog or request for another file fails the test.
 * @param {string} name
 * @param {(page: Page) => Promise<unknown>} use
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function visit(name, use, options = {}) {
  const page = await browser.newPage({
    viewport: DESKTOP,
    reducedMotion: "reduce",
    offline: true,
    ...options,
  });
  const address = pathToFileURL(join(folder, name)).href;
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`error: ${error.stack}`));
  page.on("dialog", (dialog) => (faults.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on("request", (request) => request.url() === address || faults.push(`request: ${request.url()}`));
  try {
    await page.goto(address);
    await settle(page);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * Waits until the page has drawn itself for its size.
 * @param {Page} page
 */
export async function settle(page) {
  for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** @type {(page: Page, selector: string) => Promise<string | null>} */
export const text = (page, selector) => page.locator(selector).first().textContent();

/** @type {(page: Page, t: number) => Promise<void>} */
export const seek = (page, t) => page.getByLabel("Time", { exact: true }).fill(String(t));

/**
 * The texts of a table's rows, without its headings.
 * @type {(page: Page, title: string) => Promise<string[][]>}
 */
export const rows = (page, title) =>
  page
    .getByLabel(title, { exact: true })
    .locator("tbody tr:not(.band)")
    .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));

/**
 * Asserts that the numbers in a text are these, rounded to the places that it shows.
 * @type {(shown: string, expected: (number | string)[]) => void}
 */
export function assertShows(shown, expected) {
  const numbers = shown.replaceAll(",", "").match(/-?\d+(\.\d+)?/g) ?? [];
  assert.equal(numbers.length, expected.length, shown);
  numbers.forEach((number, index) => {
    const unit = 10 ** -(number.split(".")[1]?.length ?? 0);
    const slack = /[<>]/.test(shown) ? unit : 0.501 * unit;
    assert(Math.abs(Number(number) - Number(expected[index])) <= slack, `"${shown}" is not ${expected}`);
  });
}
