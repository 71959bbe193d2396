// Measures the playground in headless Chromium: `npm run bench` times a first visit and typing, and
// `npm run bench -- FILE.puz…` solves each file there and with the command.
// The environment variables CHROMIUM and PUZ name the programs, and dist/ must be built.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { textsIn, uriOf, visit } from "../test/core-harness.js";
import { launch, linkTo, Site } from "../test/playground/harness.js";

const RUNS = 7;
const KEYSTROKES = 60;

const site = await new Site().start();
const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)];
const median = (times) => quantile(times, 0.5);
const spread = (times) => `median ${median(times).toFixed(0)} ms, worst ${quantile(times, 1).toFixed(0)} ms`;
const puz = (words, options) => execFileSync(process.env.PUZ, words, { encoding: "utf8", stdio: "pipe", ...options });

/** Gives `work` a page in a new browser, which has nothing stored and nothing compiled. */
async function inNewBrowser(work) {
  const browser = await launch("chromium");
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 800 });
    // The browser goes on starting for a while.
    await sleep(1500);
    return await work(page);
  } finally {
    await browser.close();
  }
}

async function repeated(work) {
  const results = [];
  while (results.length < RUNS) results.push(await work());
  return results;
}

/** The time from the start of navigation until the picture has its answer. */
async function firstAnswer(page) {
  await page.goto(site.address, { waitUntil: "domcontentloaded" });
  const answered = await page.waitForFunction(
    () =>
      document.querySelector("#picture").contentDocument?.querySelector("#state")?.textContent === "Proved" &&
      performance.now(),
  );
  return answered.jsonValue();
}

/** The times from a key that changes a tile until the frame after both its diagnostics and its picture. */
async function keystrokes(page) {
  const levels = puz("generate --layout classic --number 98 --cost 4..9 --seed 1".split(" "));
  const cells = Array.from({ length: 25 }, (_, cell) => ((cell * 7) % 25) + 1).join(" ");
  const hard = puz("new loopover --size 5x5".split(" ")).replace(
    /^rotation[^]*/m,
    `rotation hard { layout loopover; board { ${cells} } }`,
  );
  const typed = "rotation typed { board { 111132323132231222312133 } }\n";
  const text = typed + levels + hard;
  await page.evaluateOnNewDocument(() => {
    localStorage.setItem("puz-playground/1/settings", JSON.stringify({ timeout: 3600 }));
    window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        this.addEventListener(
          "message",
          ({ data }) => data.json?.includes("publishDiagnostics") && window.onDiagnostics?.(),
        );
      }
    };
  });
  await page.goto(site.address + linkTo({ "levels.puz": text }, typed.indexOf("133 }")));
  await sleep(8000);

  const times = [];
  for (let count = 0; count < KEYSTROKES; count++) {
    await page.keyboard.down("Shift");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.up("Shift");
    await sleep(100);
    await page.evaluate(() => {
      const board = document.querySelector("#picture").contentDocument.querySelector("#board");
      const events = [
        new Promise((resolve) => addEventListener("keydown", resolve, { once: true, capture: true })),
        new Promise((resolve) => (window.onDiagnostics = resolve)),
        new Promise((resolve) => new MutationObserver(resolve).observe(board, { subtree: true, childList: true })),
      ];
      window.latency = Promise.all(events).then(async ([key]) => {
        await new Promise(requestAnimationFrame);
        return performance.now() - key.timeStamp;
      });
    });
    await page.keyboard.press(count % 2 ? "1" : "2");
    times.push(await page.evaluate(() => window.latency));
    await page.keyboard.press("ArrowLeft");
    await sleep(100);
  }
  await page.keyboard.down("Control");
  await page.keyboard.press("End");
  await page.keyboard.up("Control");
  await page.keyboard.press("ArrowUp");
  await sleep(500);
  const state = await page.$eval("#picture", (frame) => frame.contentDocument.querySelector("#state").textContent);
  assert.equal(state, "Solving…", "the hard search must have run throughout");
  return times;
}

/** Exports a file with its answers twice, each time in a new worker. The second finds the hot code optimised. */
async function solve(page, path) {
  await visit(page, site);
  const input = { uri: uriOf(basename(path)), texts: textsIn(dirname(path)), settings: { timeout: 600, memory: 1024 } };
  if (!/^use /m.test(readFileSync(path, "utf8"))) input.texts = { [input.uri]: input.texts[input.uri] };
  return page.evaluate(async (input) => {
    await window.platform.module();
    const timed = async () => {
      const start = performance.now();
      const { output } = await window.core.runTask(window.platform, {
        type: "export",
        input,
        format: "json",
        title: "",
      });
      return { output, time: performance.now() - start };
    };
    return [await timed(), await timed()];
  }, input);
}

async function compare(path) {
  const runs = await repeated(async () => {
    const start = performance.now();
    const output = puz(["export", "json", "--solve", "--jobs", "1", basename(path)], { cwd: dirname(path) });
    const native = performance.now() - start;
    const [first, second] = await inNewBrowser((page) => solve(page, path));
    assert.equal(first.output, output);
    return [native, first.time, second.time];
  });
  const [native, first, second] = [0, 1, 2].map((column) => median(runs.map((run) => run[column])));
  const against = (time) => `${time.toFixed(0)} ms (${(time / native).toFixed(1)}×)`;
  console.log(
    `${basename(path)}: command ${native.toFixed(0)} ms; first run ${against(first)}; second ${against(second)}`,
  );
}

const paths = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? "", path));
for (const path of paths) await compare(path);
if (paths.length === 0) {
  console.log(`first visit to first answer: ${spread(await repeated(() => inNewBrowser(firstAnswer)))}`);
  const times = await inNewBrowser(keystrokes);
  console.log(
    `keystroke to diagnostics and picture: ${spread(times)}, 9 in 10 within ${quantile(times, 0.9).toFixed(0)} ms`,
  );
}
site.stop();
