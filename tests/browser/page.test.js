// Plays a rendered page in Chromium. PUZ and CHROMIUM name the two programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const HOSTILE = "</script><img src=x onerror=alert(1)><!-- &amp;";
const folder = mkdtempSync(join(tmpdir(), "puz-page-"));
const shipped = fileURLToPath(new URL("../../puzzles", import.meta.url));
const puz = (...words) => execFileSync(process.env.PUZ, words, { encoding: "utf8", stdio: "pipe" });

writeFileSync(
  join(folder, "hostile.puz"),
  `layout pair { cells { a b }; move "${HOSTILE}" (a b); goal { "${HOSTILE}" x } }
   rotation hostile { title "${HOSTILE}"; note "${HOSTILE}"; layout pair; board { x "${HOSTILE}" } }`,
);
puz("render", shipped, folder, "--format", "html", "--out", folder);
const address = pathToFileURL(join(folder, "index.html")).href;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
let page, complaints;

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 360, height: 740 }, hasTouch: true, reducedMotion: "reduce" });
  page.setDefaultTimeout(20_000);
  complaints = [];
  page.on("pageerror", (error) => complaints.push(error));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("request", (request) => request.url() === address || complaints.push(request.url()));
  await page.goto(address);
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(complaints, []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const article = (title) => page.locator("article", { has: page.getByText(title, { exact: true }) });
const score = (puzzle) => puzzle.locator(".score").textContent();
const button = (puzzle, name) => puzzle.getByRole("button", { name, exact: true });

/** The tiles of a picture in reading order, by where they are drawn. */
const tiles = (puzzle) =>
  puzzle.locator(".board [data-at]").evaluateAll((items) =>
    items
      .map((item) => ({ text: item.textContent, box: item.getBoundingClientRect() }))
      .sort((a, b) => Math.round(a.box.y - b.box.y) || a.box.x - b.box.x)
      .map((item) => item.text)
      .join(""),
  );

async function reveal(puzzle) {
  await puzzle.locator("summary").click();
  await puzzle.locator(".play").waitFor({ state: "hidden" });
}

test("a board is played to its end by touch, with an undo on the way", async () => {
  const puzzle = article("Two pulls");
  assert.equal(await tiles(puzzle), "111132323132231222312133");
  await button(puzzle, "B").tap();
  assert.equal(await score(puzzle), "1 move made. Best possible: 2.");
  await button(puzzle, "Undo").tap();
  await puzzle.locator("[data-move]", { hasText: "A" }).tap();
  assert.equal(await tiles(puzzle), "113132223132231222313113");
  await button(puzzle, "C").tap();
  assert.equal(await score(puzzle), "Solved in 2 moves, the best possible!");
});

test("a board is played by keyboard alone", async () => {
  await page.getByRole("link", { name: "Two pulls" }).press("Enter");
  for (const key of ["b", "Backspace", "d", "g", "a", "c"]) await page.keyboard.press(key);
  assert.equal(await score(article("Two pulls")), "Solved in 4 moves. Best possible: 2.");
});

test("a crossing is played by its squares and its buttons, and keeps the focus", async () => {
  const puzzle = article("Stepping stones");
  await button(puzzle, "c1xe3").press("Enter");
  assert.equal(await puzzle.locator(".moves :focus").count(), 1);
  await button(puzzle, "e3-f4").press("Enter");
  const moves = await puzzle.locator(".moves button").allTextContents();
  await puzzle.locator(".target").nth(moves.indexOf("f4xd6xb8")).tap();
  assert.equal(await score(puzzle), "Solved in 3 moves, the best possible!");
});

test("the solver's answer solves every playable puzzle, and no sooner than its last move", async () => {
  const scores = await page.locator("article:has(.play)").evaluateAll((puzzles) =>
    puzzles.flatMap((puzzle) => {
      const { steps } = JSON.parse(puzzle.querySelector("script").text);
      const buttons = () => [...puzzle.querySelectorAll(".moves button")];
      for (const step of steps) buttons().find((button) => button.textContent === step).click();
      return steps.length > 0 ? [puzzle.querySelector(".score").textContent] : [];
    }),
  );
  assert.ok(scores.length > 25);
  for (const text of scores) assert.match(text, /^Solved in \d+ moves?, the best possible!$/);
});

test("a solution is hidden until asked for, is stepped through, and leaves the attempt as it was", async () => {
  const puzzle = article("Two pulls");
  assert.equal(await puzzle.locator(".steps").isVisible(), false);
  await button(puzzle, "B").click();
  const attempt = await tiles(puzzle);
  await reveal(puzzle);
  await page.keyboard.press("ArrowRight");
  assert.equal(await tiles(puzzle), "113132223132231222313113");
  await puzzle.locator("summary").click();
  await puzzle.locator(".play").waitFor();
  assert.equal(await tiles(puzzle), attempt);
});

test("a win and a route are stepped through", async () => {
  const [win, route] = [article("Give one, take three"), article("The long way round")];
  const shown = (puzzle, selector) => puzzle.locator(`[data-from]:not([display=none])${selector}`).count();
  assert.deepEqual([await shown(win, " [data-at]"), await shown(route, "")], [6, 0]);
  for (const puzzle of [win, route]) {
    await reveal(puzzle);
    await button(puzzle, "Next →").click();
    await page.keyboard.press("End");
  }
  assert.deepEqual([await shown(win, " [data-at]"), await shown(route, "")], [2, 7]);
});

test("users' text stays text, and the page fits a phone", async () => {
  assert.equal(await article(HOSTILE).locator("h2").textContent(), HOSTILE);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
});
