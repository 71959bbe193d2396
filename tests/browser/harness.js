// Renders collections, and opens them in each browser as a player would. The environment variables PUZ, CHROMIUM and
// FIREFOX name the programs. BROWSERS can pick one browser, `chromium` or `firefox`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { filesOf } from "../../src/picture/page/script/puzzles.js";

export const shipped = fileURLToPath(new URL("../../puzzles", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "puz-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** The addresses that a page may load without using the network. */
const LOCAL = /^(file|data|blob):/;
const BROWSERS = (process.env.BROWSERS ?? "chromium firefox").split(" ");
for (const name of BROWSERS) assert.match(name, /^(chromium|firefox)$/, `BROWSERS names an unknown browser: ${name}`);

export const puz = (...words) => execFileSync(process.env.PUZ, words, { encoding: "utf8", stdio: "pipe" });

/** Runs `puz render` with these arguments, and returns the URL of the file that it has written. */
export function render(name, ...words) {
  const path = puz(
    "render",
    "--out",
    join(folder, name),
    ...words,
    ...(words.includes("--format") ? [] : ["--format", "html"]),
  );
  return pathToFileURL(path.trim()).href;
}

export function launch(browser, { animates = false } = {}) {
  if (browser === "firefox") {
    const extraPrefsFirefox = { "ui.prefersReducedMotion": Number(!animates) };
    return puppeteer.launch({ browser, executablePath: process.env.FIREFOX, extraPrefsFirefox });
  }
  // Chromium will not start as root with its sandbox.
  const args = [
    "--disable-quic",
    !animates && "--force-prefers-reduced-motion",
    process.getuid?.() === 0 && "--no-sandbox",
  ];
  return puppeteer.launch({ executablePath: process.env.CHROMIUM, args: args.filter(Boolean) });
}

/**
 * Runs a suite in each browser, with a new tab for each test. A test fails if the page throws, logs or uses the
 * network.
 */
export function inEachBrowser(address, suite, options) {
  for (const name of BROWSERS) {
    describe(name, () => {
      const user = new User(address);
      let browser, complaints;
      before(async () => (browser = await launch(name, options)));
      after(() => browser.close());
      beforeEach(async () => {
        user.page = await browser.newPage();
        complaints = [];
        user.page.on("pageerror", (error) => complaints.push(error));
        user.page.on("console", (message) => complaints.push(message.text()));
        user.page.on("request", (request) => LOCAL.test(request.url()) || complaints.push(request.url()));
        user.pointer = "touch";
        await user.resize(390, 720);
        await user.page.goto(address);
        // The list shows what the test before has stored, until the page is loaded again.
        if (await user.page.evaluate(() => localStorage.length)) {
          await user.page.evaluate(() => localStorage.clear());
          await user.page.reload();
        }
      });
      afterEach(async () => {
        await user.page.close();
        assert.deepEqual(complaints, []);
      });
      suite(user, name);
    });
  }
}

/** Runs a suite twice, with `user` pointing by touch and then by mouse. It belongs within `inEachBrowser`. */
export function byTouchAndMouse(user, suite) {
  for (const pointer of ["touch", "mouse"]) {
    describe(`by ${pointer}`, () => {
      beforeEach(() => (user.pointer = pointer));
      suite(pointer);
    });
  }
}

class User {
  /** How the user points: `touch` or `mouse`. */
  pointer = "touch";

  constructor(address) {
    this.address = address;
  }

  resize(width, height) {
    return this.page.setViewport({ width, height });
  }

  /** Follows a link within the page. */
  open(link) {
    return this.page.evaluate(async (link) => {
      if (location.hash === `#${link}`) return;
      location.hash = link;
      await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    }, link);
  }

  /** Waits for the puzzle with this title. A browser follows a link some time after the link is pressed. */
  async arriveAt(title) {
    await this.page.waitForFunction(
      (title) => document.querySelector("#puzzle:not([hidden]) #title")?.textContent === title,
      {},
      title,
    );
  }

  /** Waits until the page has drawn what the input so far has changed. */
  drawn() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  text(selector) {
    return this.page.$eval(selector, (found) => found.textContent);
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((found) => found.textContent));
  }

  isShown(selector) {
    return this.page.$eval(selector, (found) => found.getClientRects().length > 0);
  }

  /** Returns the status message, once the defence has answered. */
  async message() {
    await this.page.waitForSelector("#stage[aria-busy=false]");
    return this.text("#message");
  }

  /** Returns the puzzle that has this link, with its parts looked up. */
  async puzzle(link) {
    const puzzles = filesOf(JSON.parse(await this.text("#data"))).flatMap((file) => file.puzzles);
    return puzzles.find((puzzle) => puzzle.link === `#${link}`);
  }

  /** Returns the screen position of a site's centre. `name` is the site's name, or its number in reading order. */
  async site(link, name) {
    const { sites, names } = (await this.puzzle(link)).picture;
    return this.page.evaluate(
      (site) => {
        const { x, y } = new DOMPoint(...site).matrixTransform(document.querySelector("#board svg").getScreenCTM());
        return { x: Math.round(x), y: Math.round(y) };
      },
      sites[typeof name === "number" ? name : names.indexOf(name)],
    );
  }

  async middle(selector) {
    const { x, y, width, height } = await this.page.$eval(selector, (found) => found.getBoundingClientRect().toJSON());
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  }

  /** Presses at the first point, passes the others, and lets go. */
  async drag(first, ...others) {
    const { mouse, touchscreen } = this.page;
    if (this.pointer === "touch") {
      const touch = await touchscreen.touchStart(first.x, first.y);
      for (const { x, y } of others) await touch.move(x, y);
      await touch.end();
    } else {
      await mouse.move(first.x, first.y);
      await mouse.down();
      for (const { x, y } of others) await mouse.move(x, y);
      await mouse.up();
    }
    await this.drawn();
  }

  async press(selector) {
    await this.drag(await this.middle(selector));
  }

  /** Scrolls to an element of the list, and presses it. */
  async reach(selector) {
    await this.page.$eval(selector, (found) => found.scrollIntoView({ block: "center" }));
    await this.press(selector);
  }

  /** Makes gestures on the puzzle that is open. A single site is a tap, and a list of sites is one drag. */
  async play(...gestures) {
    const link = new URL(await this.page.evaluate(() => location.href)).hash.slice(1);
    for (const gesture of gestures) {
      await this.message();
      const points = [];
      for (const name of [gesture].flat()) points.push(await this.site(link, name));
      await this.drag(...points);
    }
  }

  /** Presses each text that looks like the name of a key, such as `Enter` or `ArrowLeft`, and types any other. */
  async type(...texts) {
    for (const text of texts) {
      if (/^[A-Z][a-z]{2,}([A-Z][a-z]+)?$/.test(text)) await this.page.keyboard.press(text);
      else await this.page.keyboard.type(text);
    }
  }

  async accessibilityFaults() {
    await this.page.evaluate(readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8"));
    const { violations } = await this.page.evaluate(() => window.axe.run());
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  }
}
