#!/usr/bin/env node
// Builds mazesim.wasm, which is kept in the tree so that installing mazesim needs no WebAssembly toolchain.
// With --check it builds nothing, and fails if the engine's sources have changed since the last build.
//
// The build stamps the file with a digest of each source. Comparing two builds would not do: their bytes depend
// on the compiler, on the folder, and on line numbers.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";

const ROOT = join(import.meta.dirname, "..");
const ENGINE = join(ROOT, "web/mazesim.wasm");
const STAMP_SECTION = "sources";

/** What the engine is made from. */
const SOURCES = [
  /^web\/engine\/(src\/.*\.rs|Cargo\.toml)$/,
  /^src\/(error|text)\.rs$/,
  /^src\/game\/(?!bots\/).*\.rs$/,
  /^src\/game\/bots\/script\.rs$/,
  /^src\/formats\/(level|scenario)\/.*\.rs$/,
  /^src\/formats\/(bot\/mod|portable|sheet|trace\/mod|trace\/writer|output\/board_json)\.rs$/,
];
/** Files among those that only commands and tests use. */
const UNUSED = /\/(tests|facts|bundled|export|rewrite|replay_command|recording|ending)\.rs$/;

/** @type {(path: string) => boolean} */
const isSource = (path) => SOURCES.some((source) => source.test(path)) && !UNUSED.test(path);

/** @type {(path: string) => string} */
const read = (path) => readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");

/**
 * A file without its lines of comment, its empty lines and its module of tests.
 * @type {(path: string) => string}
 */
function codeOf(path) {
  const code = read(path).replace(/^#\[cfg\(test\)\]\nmod \w+ \{\n.*?^\}$/gms, "");
  const ignored = path.endsWith(".rs") ? /^\s*(\/\/|$)/ : /^\s*(#|$)/;
  return code
    .split("\n")
    .filter((line) => !ignored.test(line))
    .join("\n");
}

/**
 * A digest for each source, and the version of each crate that they name.
 * @type {() => Record<string, string>}
 */
function currentStamp() {
  const paths = ["src", "web/engine"]
    .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((path) => `${top}/${path}`))
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => isSource(path) && statSync(join(ROOT, path)).isFile());
  const codes = paths.sort().map(codeOf);
  const digests = codes.map((code) => createHash("sha256").update(code).digest("hex").slice(0, 12));
  const named = new Set(codes.join("\n").match(/(?<![\w:])\w+(?=::)/g));
  const locked = read("Cargo.lock");
  const direct = locked.match(/^name = "mazesim"\n.*?^\]$/ms)?.[0] ?? "";
  const crates = [...locked.matchAll(/^name = "(.+)"\nversion = "(.+)"\nsource/gm)]
    .filter(([, name, version]) => direct.includes(`"${name}"`) || direct.includes(`"${name} ${version}"`))
    .filter(([, name]) => named.has(name.replaceAll("-", "_")))
    .map(([, name, version]) => [`the crate ${name}`, version]);
  return Object.fromEntries([...paths.map((path, index) => [path, digests[index]]), ...crates]);
}

/** @type {(name: string, text: string) => Buffer} */
function customSection(name, text) {
  /** @type {(number: number) => number[]} */
  const leb128 = (number) => (number < 128 ? [number] : [128 | (number & 127), ...leb128(number >> 7)]);
  const content = Buffer.concat([Buffer.from(leb128(name.length)), Buffer.from(name + text)]);
  return Buffer.concat([Buffer.from([0, ...leb128(content.length)]), content]);
}

function build() {
  const stamp = JSON.stringify(currentStamp());
  const { status } = spawnSync(join(ROOT, "web/engine/cargo"), ["build", "--release"], { stdio: "inherit" });
  if (status !== 0) fail("web/engine/cargo could not build the engine");
  const built = readFileSync(join(ROOT, "target/web/wasm32-unknown-unknown/release/mazesim_wasm.wasm"));
  // Nearly any code can panic, and then the engine holds its file's name. That shows a gap in SOURCES.
  const held = built
    .toString("latin1")
    .match(/(?<![\w/.-]\/)src\/(game|formats|analysis|present)\/[\w/]+\.rs/g);
  const unwatched = [...new Set(held)].filter((path) => !isSource(path));
  if (unwatched.length > 0)
    fail(`the engine has code from ${unwatched.join(", ")}: add it to SOURCES in web/build.js`);
  writeFileSync(ENGINE, Buffer.concat([built, customSection(STAMP_SECTION, stamp)]));
  console.log(`wrote web/mazesim.wasm: ${Math.round(built.length / 1000)} kB`);
}

function check() {
  const [section] = WebAssembly.Module.customSections(
    new WebAssembly.Module(readFileSync(ENGINE)),
    STAMP_SECTION,
  );
  const [then, now] = [section ? JSON.parse(new TextDecoder().decode(section)) : {}, currentStamp()];
  const changed = Object.keys({ ...then, ...now }).filter((source) => then[source] !== now[source]);
  if (changed.length > 0) {
    fail(
      `web/mazesim.wasm is stale. These have changed:\n  ${changed.join("\n  ")}\nRun web/build.js, and commit the result.`,
    );
  }
  console.log("web/mazesim.wasm was built from these sources");
}

/** @param {string} message */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

const flags = process.argv.slice(2).join(" ");
if (flags === "") build();
else if (flags === "--check") check();
else fail("usage: web/build.js [--check]");
