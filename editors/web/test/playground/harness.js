// Serves the built site from a subfolder, and uses it in each browser as an author would. The environment variables
// CHROMIUM and FIREFOX name the browsers, and BROWSERS can pick one.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, afterEach, before, beforeEach, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { DIST } from "../../scripts/paths.js";

const FOLDER = "/some/folder/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".wasm": "application/wasm",
};
/** How long a condition is waited for. It only ends a test that has failed. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

const uploads = mkdtempSync(join(tmpdir(), "puz-playground-"));
process.on("exit", () => rmSync(uploads, { recursive: true }));

export function launch(browser) {
  if (browser === "firefox") {
    return puppeteer.launch({ browser, executablePath: process.env.FIREFOX });
  }
  // Chromium will not start as root with its sandbox.
  const args = ["--disable-quic", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  return puppeteer.launch({ executablePath: process.env.CHROMIUM, args });
}

/** A static host with no special headers. Each has its own port, and so its own storage in the browser. */
export class Site {
  /** Functions that change files as they are served, by their names. */
  changes = {};

  async start() {
    this.server = createServer(async (request, response) => {
      const { pathname } = new URL(request.url, this.address);
      if (pathname === "/empty.html") return response.setHeader("Content-Type", "text/html").end("<!doctype html>");
      const name = pathname.slice(FOLDER.length) || "index.html";
      const bytes = pathname.startsWith(FOLDER) && (await readFile(join(DIST, name)).catch(() => null));
      if (!bytes) return response.writeHead(404).end();
      response.setHeader("Content-Type", TYPES[extname(name)]).end(this.changes[name]?.(String(bytes)) ?? bytes);
    });
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.server.address().port}`;
    this.address = this.origin + FOLDER;
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

/** The fragment of a link in version 1 of the format, made without the playground's own code. */
export function linkTo(files, cursor = 0) {
  const json = JSON.stringify({ files: Object.entries(files).map(([name, text]) => ({ name, text })), cursor });
  return `#v1=${deflateSync(json).toString("base64url")}`;
}

/** Waits until `read` gives what is expected: an equal value, or a text that matches a pattern. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(25)) {
    try {
      const found = await read();
      if (expected instanceof RegExp) assert.match(found, expected);
      else assert.deepEqual(found, expected);
      return found;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Runs a suite in each browser, with a new site for each test. A test fails if a page throws, logs or looks elsewhere. */
export function inEachBrowser(suite) {
  for (const name of (process.env.BROWSERS ?? "chromium firefox").split(" ")) {
    describe(name, () => {
      const world = {
        /** Opens a tab without going anywhere. */
        async tab(site = world.site) {
          const tab = new Tab(await world.browser.newPage(), site);
          world.tabs.push(tab);
          await tab.page.setViewport({ width: 1280, height: 800 });
          return tab;
        },
        /** Opens the playground in a new tab, with these files if any are given. */
        async visit(files, cursor) {
          const tab = await world.tab();
          await tab.go(files && linkTo(files, cursor));
          return tab;
        },
      };
      before(async () => (world.browser = await launch(name)));
      after(() => world.browser.close());
      beforeEach(async () => Object.assign(world, { site: await new Site().start(), tabs: [] }));
      afterEach(async () => {
        for (const { page } of world.tabs) if (!page.isClosed()) await page.close();
        for (const { site } of [world, ...world.tabs]) site.stop();
        const complaints = world.tabs.flatMap((tab) => tab.complaints);
        assert.deepEqual([...new Set(complaints.map(String))], []);
      });
      suite(world, name);
    });
  }
}

export class Tab {
  complaints = [];

  constructor(page, site) {
    Object.assign(this, { page, site });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.complaints.push(error));
    page.on("console", (message) => {
      if (!message.location().url?.endsWith("/favicon.ico")) this.complaints.push(message.text());
    });
    page.on("request", (request) => {
      const url = request.url().replace(/^blob:/, "");
      if (!url.startsWith("data:") && !url.startsWith(`${this.site.origin}/`)) this.complaints.push(url);
    });
  }

  async go(fragment = "") {
    await this.page.goto(this.site.address + fragment);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async ready() {
    await this.page.waitForSelector("#problems[data-worst]");
    await this.page.waitForSelector("#actions[aria-busy=false]");
  }

  /** The frame of the picture. */
  async panel() {
    return (await this.page.$("#picture")).contentFrame();
  }

  /** The texts of the elements that match, in the page or else in `frame`. */
  texts(selector, frame = this.page) {
    return frame.$$eval(selector, (all) => all.map((found) => found.textContent.replace(/\s+/g, " ").trim()));
  }

  /** Waits until the elements that match have the texts that are expected. A pattern is tried on them all, joined. */
  shows(selector, expected, frame) {
    const read = async () => {
      const texts = await this.texts(selector, frame);
      return Array.isArray(expected) ? texts : texts.join("\n");
    };
    return eventually(read, expected);
  }

  async panelShows(selector, expected) {
    return this.shows(selector, expected, await this.panel());
  }

  /** The text of the file in view. CodeMirror draws only a part of a long one, so this asks its view. */
  text() {
    return this.page.$eval(".cm-content", (content) => content.cmTile.view.state.doc.toString());
  }

  hasText(expected) {
    return eventually(() => this.text(), expected);
  }

  /** Puts the cursor after the first place where the text has `words`. */
  async cursorAfter(words) {
    await this.page.$eval(
      ".cm-content",
      ({ cmTile: { view } }, words) => {
        const at = view.state.doc.toString().indexOf(words);
        if (at < 0) throw new Error(`The text lacks ${words}.`);
        view.dispatch({ selection: { anchor: at + words.length }, scrollIntoView: true });
        view.focus();
      },
      words,
    );
  }

  /** Puts a text in at the cursor all at once, as pasting does. */
  insert(text) {
    return this.page.$eval(
      ".cm-content",
      ({ cmTile: { view } }, text) => view.dispatch(view.state.replaceSelection(text)),
      text,
    );
  }

  /** Presses keys such as "Enter" or "Control+z". */
  async press(...chords) {
    for (const keys of chords.map((chord) => chord.split("+"))) {
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  type(text) {
    return this.page.keyboard.type(text);
  }

  /** Clicks the first visible element that matches, and whose text starts with `label`. */
  async click(selector, label = "", frame = this.page) {
    const find = (selector, label) =>
      [...document.querySelectorAll(selector)].find(
        (found) => found.checkVisibility() && found.textContent.trim().startsWith(label),
      );
    await (await frame.waitForFunction(find, { polling: 25 }, selector, label)).click();
  }

  async clickInPanel(selector, label) {
    await this.click(selector, label, await this.panel());
  }

  async choose(menu, label) {
    await this.click(menu);
    await this.click("#menu button", label);
  }

  async fill(selector, value) {
    await this.click(selector);
    await this.press("Control+a");
    await this.type(value);
  }

  /** Opens files with the file picker. */
  async pick(files) {
    const paths = Object.entries(files).map(([name, bytes]) => {
      writeFileSync(join(uploads, name), bytes);
      return join(uploads, name);
    });
    await (await this.page.$("#picker")).uploadFile(...paths);
  }

  drop(files) {
    return this.page.$eval(
      ".cm-content",
      (target, files) => {
        const event = new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer: new DataTransfer() });
        for (const [name, text] of Object.entries(files)) event.dataTransfer.items.add(new File([text], name));
        target.dispatchEvent(event);
      },
      files,
    );
  }

  /** Runs `action`, and returns the name and the text of the file that the page then hands to the browser. */
  async download(action) {
    await this.page.evaluate(() => {
      const { createObjectURL } = URL;
      let last;
      window.downloaded = null;
      URL.createObjectURL = (blob) => createObjectURL((last = blob));
      HTMLAnchorElement.prototype.click = async function () {
        window.downloaded = { name: this.download, text: await last.text() };
      };
    });
    await action();
    return (await this.page.waitForFunction(() => window.downloaded)).jsonValue();
  }

  /** The texts in the database, by their names. */
  stored() {
    return this.page.evaluate(async () => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("puz-playground"));
      const files = await result(database.transaction("files").objectStore("files").getAll());
      database.close();
      return Object.fromEntries(files.map(({ name, text }) => [name, text]));
    });
  }

  async accessibilityFaults() {
    const axe = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
    for (const frame of this.page.frames()) {
      if (!(await frame.evaluate(() => "axe" in window))) await frame.evaluate(axe);
    }
    const { violations } = await this.page.evaluate(() => window.axe.run());
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  }
}
