// Makes pages with the binary, and opens them in a browser from the PATH: Chromium, or Firefox if
// PAGE_BROWSER says `firefox`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { parse } from "csv-parse/sync";
import { chromium, firefox } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const ROOT = resolve(import.meta.dirname, "../..");
export const BINARY = resolve(ROOT, process.env.MAZESIM ?? "target/debug/mazesim");

export const DESKTOP = { width: 1200, height: 900 };
export const PHONE = { width: 360, height: 740 };

const folder = mkdtempSync(join(tmpdir(), "mazesim-pages-"));
mkdirSync(join(folder, "downloads"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const IS_FIREFOX = process.env.PAGE_BROWSER === "firefox";

/** @type {(...names: string[]) => string} */
function onPath(...names) {
  const places = (process.env.PATH ?? "").split(delimiter);
  const found = places.flatMap((place) => names.map((name) => join(place, name))).find(existsSync);
  assert(found, `no ${names[0]} is on the PATH`);
  return found;
}

/** @type {Map<string, Promise<import("playwright-core").Browser>>} */
const launched = new Map();

export const browser = {
  /**
   * An ordinary Firefox is driven through WebDriver BiDi. That cannot emulate media features, so each choice
   * of them gets a Firefox with those preferences. Playwright is pinned because later ones try regardless.
   * @param {import("playwright-core").BrowserContextOptions} options
   */
  async newPage(options) {
    const firefoxUserPrefs = {
      "layout.css.prefers-color-scheme.content-override": options.colorScheme === "dark" ? 0 : 1,
      "ui.prefersReducedMotion": options.reducedMotion === "reduce" ? 1 : 0,
    };
    const launch = () =>
      IS_FIREFOX
        ? firefox.launch({
            channel: "moz-firefox",
            executablePath: onPath("firefox", "firefox-esr"),
            firefoxUserPrefs,
            downloadsPath: pathOf("downloads"),
          })
        : chromium.launch({ executablePath: onPath("chromium", "chromium-browser", "google-chrome") });
    const kind = IS_FIREFOX ? JSON.stringify(firefoxUserPrefs) : "";
    if (!launched.has(kind)) launched.set(kind, launch());
    return (await launched.get(kind)).newPage(options);
  },
  close: () => Promise.all([...launched.values()].map(async (each) => (await each).close())),
};

/** @type {(name: string) => string} */
export const pathOf = (name) => join(folder, name);

/** @type {(name: string, text: string) => void} */
export const write = (name, text) => writeFileSync(join(folder, name), text);

/** @type {(name: string) => string} */
export const read = (name) => readFileSync(join(folder, name), "utf8");

/** @type {(name: string) => any[]} */
export const readTrace = (name) =>
  read(name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** @type {(name: string) => Record<string, string>[]} */
export const readCsv = (name) => parse(read(name), { columns: true });

/**
 * Runs the binary with these words, and then with `more` as they are.
 * @type {(words: string, ...more: string[]) => string}
 */
export function mazesim(words, ...more) {
  const ran = spawnSync(BINARY, [...words.split(" "), ...more], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  assert.equal(ran.status, 0, `mazesim ${words}: ${ran.error ?? ran.stderr}`);
  return ran.stdout;
}

/**
 * Opens a page for `use`. Any console message, error, dialog or request for another file fails the test.
 * @param {string} name The file, perhaps with a `#fragment`.
 * @param {(page: Page) => Promise<unknown>} use
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function visit(name, use, options = {}) {
  const page = await browser.newPage({
    viewport: DESKTOP,
    colorScheme: "light",
    reducedMotion: "reduce",
    offline: true,
    ...options,
  });
  const [file, fragment] = name.split("#");
  const address = pathToFileURL(join(folder, file)).href;
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`error: ${error.stack}`));
  page.on("dialog", (dialog) => (faults.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on(
    "request",
    (request) => request.url().startsWith(address) || faults.push(`request: ${request.url()}`),
  );
  try {
    await page.goto(fragment ? `${address}#${fragment}` : address);
    await settle(page);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * Clicks something that saves a file, and returns the file's name and its text.
 * @type {(page: Page, selector: string) => Promise<{name: string, text: string}>}
 */
export async function download(page, selector) {
  if (!IS_FIREFOX) {
    const [file] = await Promise.all([page.waitForEvent("download"), page.locator(selector).click()]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }
  // Firefox's driver announces no file that a script made, so its folder is watched.
  await page.locator(selector).click();
  for (let waited = 0; waited < 20_000; waited += 50) {
    await page.waitForTimeout(50);
    const [name, ...partial] = readdirSync(pathOf("downloads"));
    const text = name && partial.length === 0 && !name.endsWith(".part") ? read(`downloads/${name}`) : "";
    if (text) return (rmSync(pathOf(`downloads/${name}`)), { name, text });
  }
  assert.fail("no file was saved");
}

/**
 * Waits until the page has drawn itself for its size.
 * @param {Page} page
 */
export async function settle(page) {
  for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/**
 * Holds the page as it now stands to WCAG 2 at level AA, as far as a program can tell.
 * @param {Page} page
 */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
    const { violations } = await window.axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  });
  assert.deepEqual(faults, []);
}

/** @type {(page: Page, selector: string) => Promise<string | null>} */
export const text = (page, selector) => page.locator(selector).first().textContent();

/** @type {(page: Page, t: number) => Promise<void>} */
export const seek = (page, t) => page.getByLabel("Time", { exact: true }).fill(String(t));

/** @type {(page: Page) => Promise<number>} */
export const now = async (page) => Number(await page.getByLabel("Time", { exact: true }).inputValue());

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
