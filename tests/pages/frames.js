// Measures the playtest page's frame rate, and the delay from a key to its picture: `npm run frames`.

import { DESKTOP, IS_FIREFOX, PHONE, browser, mazesim, visit } from "./support.js";

const KEYS = 40;
const CASES = [
  { name: "desktop", flags: "", options: { viewport: DESKTOP } },
  { name: "phone", flags: "", options: { viewport: PHONE, deviceScaleFactor: 3 } },
  {
    name: "200×200, 2,000 NPCs",
    flags: " --set board.width=200 --set board.height=200 --set npc.count=2000",
    options: { viewport: DESKTOP },
  },
];

/** Runs in the page. It notes when each frame's script began and ended, and which key it showed. */
function watchFrames() {
  const request = requestAnimationFrame;
  const steps = () => document.querySelector(".steps").textContent;
  const seen = (window.seen = { frames: [], work: [], delays: [], late: 0 });
  let key;
  addEventListener("keydown", ({ timeStamp }) => (key = { timeStamp, steps: steps() }), true);
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      const began = performance.now();
      draw(time);
      seen.frames.push(time);
      seen.work.push(performance.now() - began);
      if (key && key.steps === steps()) seen.late++;
      else if (key) seen.delays.push(performance.now() - key.timeStamp);
      key = undefined;
    });
}

const quantiles = (values) =>
  [0.5, 0.95]
    .map((share) => values.toSorted((a, b) => a - b)[Math.floor(share * values.length)].toFixed(1))
    .join(" / ");

const rows = {};
for (const { name, flags, options } of CASES) {
  mazesim(
    `playtest classic -d hard --set player.hearts=255 --set board.obstacles=0${flags} --out frames.html`,
  );
  const measure = async (page) => {
    await page.evaluate(watchFrames);
    await page.locator(".next button").click();
    for (let key = 0; key < KEYS; key++) {
      await page.waitForTimeout(170);
      await page.keyboard.press(key < 25 ? "ArrowRight" : "ArrowLeft");
    }
    await page.waitForTimeout(100);
    const { frames, work, delays, late } = await page.evaluate(() => window.seen);
    rows[name] = {
      "frames a second": ((1000 * (frames.length - 1)) / (frames.at(-1) - frames[0])).toFixed(1),
      "script ms, median / 95%": quantiles(work),
      "key to picture ms": quantiles(delays),
      "keys not in the next frame": `${late} of ${KEYS}`,
    };
  };
  await visit("frames.html", measure, { ...options, reducedMotion: "no-preference" });
}
console.log(IS_FIREFOX ? "Firefox" : "Chromium");
console.table(rows);
await browser.close();
