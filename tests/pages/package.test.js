// The npm package, as `npm pack` makes it and as a user installs it. Also the check that its engine is fresh.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";

import { IS_FIREFOX, ROOT, browser, pathOf, write } from "./support.js";

after(() => browser.close());

const run = (program, ...words) => execFileSync(program, words, { cwd: pathOf(""), encoding: "utf8" });
const once = { skip: IS_FIREFOX && "it ran with Chromium's" };

write("package.json", '{"type": "module"}');
const tarball = run("npm", "pack", "--silent", join(ROOT, "web")).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", `./${tarball}`);

test("it has the crate's version, and the README's code runs and passes the type checker", once, () => {
  const version = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m)[1];
  assert.equal(tarball, `mazesim-${version}.tgz`);
  const readme = readFileSync(pathOf("node_modules/mazesim/README.md"), "utf8");
  const [, code, output] = readme.match(/```js\n(.*?)```.*?```text\n(.*?)```/s);
  write("use.js", code);
  assert.equal(run("node", "use.js"), output);

  write("use.ts", `${code}\n// @ts-expect-error\ngame.press("north");`);
  const types = ["--types", "node", "--typeRoots", join(import.meta.dirname, "node_modules/@types")];
  const tsc = join(import.meta.dirname, "node_modules/.bin/tsc");
  run(tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", ...types, "use.ts");
});

test("its example plays in a browser", async () => {
  const page = await browser.newPage({ colorScheme: "light", reducedMotion: "reduce" });
  const files = await serve(pathOf("node_modules/mazesim"));
  try {
    await page.goto(`http://127.0.0.1:${files.address().port}/example.html`);
    await page.locator("pre").filter({ hasText: /^@ \./ }).waitFor();
    await page.keyboard.press("ArrowRight");
    await page.locator("pre").filter({ hasText: /^\. @/ }).waitFor();
  } finally {
    files.closeAllConnections();
    files.close();
  }
});

/** Browsers load modules only from a server. */
async function serve(folder) {
  const server = createServer(({ url }, response) => {
    response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(readFileSync(join(folder, url)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

test("a change of the engine's code makes it stale in any folder, but other changes do not", once, () => {
  for (const part of ["src", "web", "Cargo.lock"])
    cpSync(join(ROOT, part), pathOf(`copy/${part}`), { recursive: true });
  const check = () => spawnSync("node", [pathOf("copy/web/build.js"), "--check"], { encoding: "utf8" });
  const before = spawnSync("node", [join(ROOT, "web/build.js"), "--check"], { encoding: "utf8" });
  appendFileSync(
    pathOf("copy/src/game/rng.rs"),
    "\n// A comment.\n#[cfg(test)]\nmod more {\n    fn test() {}\n}\n",
  );
  for (const file of ["game/bots/astar.rs", "cli/run.rs"])
    appendFileSync(pathOf(`copy/src/${file}`), "fn new() {}\n");
  assert.deepEqual([check().status, check().stderr], [before.status, before.stderr]);
  appendFileSync(pathOf("copy/src/game/rng.rs"), "fn new() {}\n");
  assert.equal(check().status, 1);
  assert.match(check().stderr, /src\/game\/rng\.rs/);
});
