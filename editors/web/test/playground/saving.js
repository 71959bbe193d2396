// Saved work, links, and working offline.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, linkTo } from "./harness.js";
import { TURN, WHEELS, WORDS } from "./samples.js";

/** Keeps the database busy, so that no tab can save, until the function that this returns is called or the tab closes. */
async function holdDatabase({ page }) {
  await page.evaluate(async () => {
    const request = indexedDB.open("puz-playground");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const store = request.result.transaction("files", "readwrite").objectStore("files");
    const spin = () => window.isReleased || (store.count().onsuccess = spin);
    spin();
  });
  return () => page.evaluate(() => (window.isReleased = true));
}

const asksBeforeLeaving = ({ page }) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

export function saving(world) {
  test("work and a link in version 1 of their formats are opened", async () => {
    const tab = await world.tab();
    await tab.page.goto(`${world.site.origin}/empty.html`);
    await tab.page.evaluate(async (text) => {
      const request = indexedDB.open("puz-playground", 1);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("files", { keyPath: "name" });
        store.put({ name: "a.puz", text: "# old" });
        store.put({ name: "b.puz", text });
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
      localStorage["puz-playground/1/settings"] = '{"theme":"dark","timeout":7,"memory":256}';
      localStorage["puz-playground/1/place"] = '{"name":"b.puz","cursor":3}';
      localStorage["puz-playground/1/drafts/x"] = '[{"name":"a.puz","text":"# new","replaces":["# old"]}]';
    }, WORDS);
    await tab.go();
    await tab.hasText(WORDS);
    assert.deepEqual(await tab.stored(), { "a.puz": "# new", "b.puz": WORDS });
    assert.equal(await tab.page.$eval("html", (html) => getComputedStyle(html).colorScheme), "dark");
    await tab.go("#v1=eJyrVkrLzEktVrKKrlbKS8xNVbJSStYrKK1S0lEqSa0oUbJSUlY4vDImT6k2VkcpubSoOL9IycqgFgD61hIx");
    await tab.hasText("# é\n");
  });

  test("a reload loses nothing, even if the database has not yet taken the last keys", async () => {
    const tab = await world.visit({ "a.puz": WORDS });
    await tab.cursorAfter("notes");
    await tab.type(" 1");
    await tab.reload();
    await tab.hasText(/notes 1 }/);
    await holdDatabase(tab);
    await tab.page.focus(".cm-content");
    await tab.type("23");
    await tab.reload();
    await tab.hasText(/notes 123 }/);
    assert.deepEqual(await tab.stored(), { "a.puz": WORDS.replace("notes", "notes 123") });
  });

  test("an idle tab follows another, and changes made at once are both kept", async () => {
    const first = await world.visit({ "a.puz": WORDS });
    const second = await world.visit();
    await second.cursorAfter("notes");
    await second.type(" 1");
    await first.hasText(/notes 1 }/);
    await second.choose("#file", "Rename");
    await second.type("b\n");
    await first.shows("#tabs button", ["b.puz"]);

    const release = await holdDatabase(second);
    await second.cursorAfter("notes 1");
    await second.type("2");
    await first.page.bringToFront();
    await first.cursorAfter("notes 1");
    await first.type("3");
    await release();
    const texts = ["notes 12", "notes 13"].map((words) => WORDS.replace("notes", words));
    await eventually(async () => Object.values(await first.stored()).sort(), texts);
    for (const tab of [first, second]) await tab.shows("#tabs button", ["b.puz", "b-2.puz"]);
    assert.deepEqual([await second.text(), await first.text()], texts);
    const notices = [...(await first.texts(".notice")), ...(await second.texts(".notice"))];
    assert.match(notices.join(), /Another tab has changed b.puz too.*b-2.puz/);
  });

  test("a full storage is reported until a save succeeds, and leaving asks first", async () => {
    const tab = await world.visit({ "a.puz": WORDS });
    await eventually(() => tab.stored(), { "a.puz": WORDS });
    await tab.page.evaluate(() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("No room.", "QuotaExceededError");
      };
    });
    await tab.cursorAfter("notes");
    await tab.type(" q");
    await tab.shows("#unsaved:not([hidden]) p", /not being saved.*storage is full/);
    await tab.shows(".answer", /^cost 9/);
    assert.equal(await asksBeforeLeaving(tab), true);
    assert.match((await tab.download(() => tab.click("#download-unsaved"))).text, /notes q/);

    await tab.page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
    await tab.click("#save-again");
    await tab.shows("#unsaved:not([hidden])", []);
    assert.match((await tab.stored())["a.puz"], /notes q/);
    assert.equal(await asksBeforeLeaving(tab), false);
  });

  test("with all storage blocked, the playground works and says so", async () => {
    const tab = await world.tab();
    await tab.page.evaluateOnNewDocument(() => {
      for (const name of ["indexedDB", "localStorage", "sessionStorage", "BroadcastChannel"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("Access is denied.", "SecurityError");
          },
        });
      }
    });
    await tab.go();
    await tab.shows("#unsaved:not([hidden]) p", /storage is blocked/);
    await tab.shows(".answer", /^cost 2/);
    assert.deepEqual(await tab.accessibilityFaults(), []);
  });

  test("a link replaces nothing, uses its own files, and makes no pile of copies", async () => {
    const own = { "turn.puz": TURN, "wheels.puz": WHEELS };
    const tab = await world.visit(own);
    const theirs = { "turn.puz": TURN, "wheels.puz": WHEELS.replace("x x x; ? ? ?", "o x o; ? ? ?") };
    const stored = { ...own, "turn-2.puz": TURN.replace("wheels.puz", "wheels-2.puz") };
    stored["wheels-2.puz"] = theirs["wheels.puz"];
    for (let time = 0; time < 2; time++) {
      await tab.click("#tabs button", "turn.puz");
      await tab.shows(".answer", /^cost 2/);
      await tab.page.evaluate((link) => (location.hash = link), linkTo(theirs));
      await tab.shows("#tabs [aria-current]", "turn-2.puz");
      await tab.shows(".answer", /^cost 0/);
      await eventually(() => tab.stored(), stored);
      await eventually(() => tab.page.evaluate(() => location.hash), "");
    }
    await tab.click("#open-share");
    await tab.shows("#shared-files", "turn-2.puz and wheels-2.puz");
  });

  test("shared text and names stay text, and a bad link is explained", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const text = `sequence "${markup}" {\n    title "</script>\`\`\`${markup}"\n    strands { ab ba }\n}\n"${markup}"`;
    const tab = await world.visit({ [`${markup}.puz`]: text }, 12);
    await tab.shows("#tabs button", [`${markup}.puz`]);
    await tab.panelShows("#title", `</script>\`\`\`${markup}`);
    await tab.choose("#edit", "Explain");
    await tab.shows(".explanation", /<img src=x/);
    await tab.click("#problems");
    await tab.press("Escape");
    for (const frame of tab.page.frames()) assert.equal(await frame.$("img[src=x]"), null);

    const bad = [
      [linkTo({ "b.puz": WORDS }).slice(0, -6), /damaged or cut short/],
      [linkTo({ "b.puz": " ".repeat(50 << 20) }), /too large to open.*4 MiB/],
      [linkTo({ "../b.puz": WORDS }), /damaged/],
      ["#v2=AAAA", /newer version/],
      ["#v1=%%%", /damaged/],
    ];
    for (const [link, message] of bad) {
      await tab.page.evaluate((link) => void (location.hash = link), link);
      await tab.shows(".notice p", message);
      await tab.click(".notice button");
    }
    assert.deepEqual(await tab.stored(), { [`${markup}.puz`]: text });
  });

  test("after one visit the site works offline, and a new version waits to be asked for", async () => {
    const tab = await world.visit({ "a.puz": WORDS });
    const caches = () => tab.page.evaluate(() => window.caches.keys());
    await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
    const [old] = await caches();
    const neighbour = old.replace("/folder/", "/folder/inner/");
    await tab.page.evaluate(async (name) => void (await window.caches.open(name)), neighbour);

    world.site.changes = {
      "service-worker.js": (script) => script.replace(old.split(" ").at(-1), "next"),
      "index.html": (html) => html.replace("<b>puz</b>", "<b>next</b>"),
    };
    await tab.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await tab.shows(".notice p", /new version/);
    assert.doesNotMatch(await tab.page.evaluate(async () => (await fetch("index.html")).text()), /<b>next/);
    await tab.click(".notice button", "Reload");
    await tab.shows("h1 b", "next");
    await tab.ready();
    assert.deepEqual(await caches(), [neighbour, old.replace(/\S+$/, "next")]);

    world.site.stop();
    const offline = await world.visit();
    await offline.shows(".answer", /^cost 8/);
    await offline.click("#open-gallery");
    await offline.click('#collections [name="mazes.puz"]');
    await offline.panelShows("#answer", /^cost 16/);
    assert.match((await offline.download(() => offline.choose("#download", "JSON"))).text, /marsh/);
  });
}
