// Progress, links, screen sizes, accessibility and printing.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, inEachBrowser, launch, render, shipped } from "./harness.js";

const HOSTILE = "</script><img src=x onerror=alert(1)><!-- &amp; 100% a/b+c";
const own = (strands) => `
  layout pair { cells { a b }; move "${HOSTILE}" (a b); goal { "${HOSTILE}" x } }
  rotation "${HOSTILE}" { note "${HOSTILE}"; layout pair; board { x "${HOSTILE}" } }
  layout row { cells { ${[..."abcdefghijklmnop"].join(" ")} }; move X (a b); goal { ${[..."abcdefghijklmnop"].join(" ")} } }
  rotation wide { layout row; scramble X }
  sequence word { strands { ${strands} } }
  sequence long { strands { ${"ACGT".repeat(15)} ${"CATG".repeat(15)} } }`;
cpSync(shipped, folder, { recursive: true });
writeFileSync(join(folder, "own.puz"), own("AB BA"));
const address = render("first", folder);
const booklet = render("print", join(shipped, "harbour.puz"), "--format", "booklet");
writeFileSync(join(folder, "own.puz"), own("AB BAA"));
writeFileSync(join(folder, "added.puz"), "sequence word { strands { A } }");
const revised = render("second", folder);

const KINDS = [
  "pancakes/banquet",
  "loopover/sixteen",
  "romania/romania",
  "mazes/marsh",
  "wins/stairway",
  "crossings/downhill",
  "own/long",
  "own/wide",
];

inEachBrowser(address, (user) => {
  async function solveThree() {
    for (const [link, keys] of [
      ["rotation-game/two-pulls", "ac"],
      ["own/word", "aaba"],
      ["wins/give-one-take-three", "25-2132x5"],
    ]) {
      await user.open(link);
      await user.type(keys);
    }
    await user.open("contents");
  }
  const solved = () =>
    user.page.$$eval("#files a:has(.mark:not(:empty))", (all) =>
      all.map((one) => one.textContent.replace(/[●○]/g, "")),
    );
  const THREE = ["✓word3 letters · your best: 4", "★Two pulls2 moves · your best: 2", "✓Give one, take threesolved"];

  test("scores outlast a reload, and can be reset and brought back", async () => {
    await solveThree();
    await user.page.reload();
    assert.deepEqual(await solved(), THREE);
    await user.page.$eval("#reset", (reset) => (reset.scrollIntoView(), reset.click()));
    assert.deepEqual(await solved(), []);
    await user.press("#reset");
    assert.equal(await user.text("#progress"), "3 of 104 puzzles solved");
  });

  test("a score lapses with its puzzle, and a link outlasts a new file", async () => {
    await solveThree();
    // Firefox keeps each file's storage apart, so the revised page takes the first one's place.
    const [path, kept] = [new URL(address), join(folder, "kept.html")];
    cpSync(path, kept);
    cpSync(new URL(revised), path);
    await user.page.reload();
    cpSync(kept, path);
    assert.deepEqual([await solved(), await user.text("#progress")], [THREE.slice(1), "2 of 105 puzzles solved"]);
    await user.open("own/word");
    assert.equal(await user.message(), "0 letters so far. Best possible: 4.");
  });

  test("it works without storage", async () => {
    await user.page.evaluate(() => {
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    });
    await solveThree();
    assert.deepEqual(await solved(), THREE);
  });

  test("the address follows the puzzle, and a link to no puzzle opens the list", async () => {
    await user.open("moved/crossings/stepping-stones");
    await user.page.waitForFunction(() => location.hash === "#crossings/stepping-stones");
    await user.press("#next");
    await user.page.waitForFunction(() => location.hash === "#crossings/pick-a-runner");
    await user.open("crossings/no-such-puzzle");
    assert.equal(await user.page.$eval("#list", (list) => list.hidden), false);
  });

  test("users' text stays text, also in a link", async () => {
    await user.open(`own/${encodeURIComponent(HOSTILE)}`);
    assert.deepEqual([await user.text("#title"), await user.text("#tray")], [HOSTILE, HOSTILE]);
    assert.equal(await user.page.$("img"), null);
  });

  test("board and controls fit together, down to 320 pixels", async () => {
    for (const [width, height] of [
      [390, 720],
      [320, 568],
      [720, 360],
    ]) {
      await user.resize(width, height);
      for (const link of KINDS) {
        await user.open(link);
        const outside = await user.page.$$eval("#board svg, #goals svg, #tray, #controls, header", (all) => {
          const isInside = ({ left, top, right, bottom }) =>
            left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
          return all.filter((one) => !isInside(one.getBoundingClientRect())).map((one) => one.id);
        });
        assert.deepEqual(outside, [], `${link} at ${width}`);
      }
    }
  });

  test("axe finds no fault in either theme", async () => {
    const backgrounds = [];
    for (const width of [390, 1280]) {
      await user.resize(width, 720);
      await user.open("contents");
      await user.page.$eval("#theme", (theme) => theme.click());
      backgrounds.push(await user.page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor));
      for (const link of ["contents", ...KINDS]) {
        await user.open(link);
        assert.deepEqual(await user.accessibilityFaults(), [], link);
      }
      await user.open("rings/tangle");
      await user.type("!");
      assert.deepEqual(await user.accessibilityFaults(), []);
      await user.page.$eval("#explain", (explain) => explain.click());
      assert.deepEqual(await user.accessibilityFaults(), []);
    }
    assert.deepEqual(backgrounds, ["rgb(28, 33, 40)", "rgb(255, 255, 255)"]);
    await user.page.goto(booklet);
    assert.deepEqual(await user.accessibilityFaults(), []);
  });
});

test("forty levels print on nine pages of A4 or Letter", async () => {
  const browser = await launch("chromium");
  try {
    const page = await browser.newPage();
    await page.goto(booklet);
    for (const format of ["A4", "Letter"]) {
      assert.equal(
        Buffer.from(await page.pdf({ format }))
          .toString("latin1")
          .match(/\/Type \/Page\b/g).length,
        9,
      );
    }
  } finally {
    await browser.close();
  }
});
