// The list of puzzles: its sections, its keys, and where "Go on" leads.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { byTouchAndMouse, folder, inEachBrowser, render } from "./harness.js";

/** Returns puzzles that the letters A and B solve. */
const levels = (count, name = "level") =>
  Array.from({ length: count }, (_, index) => `sequence ${name}-${index + 1} { strands { AB } }`).join("\n");

function renderFiles(name, files, ...words) {
  mkdirSync(join(folder, name));
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, name, `${file}.puz`), text);
  return render(`${name}-page`, join(folder, name), ...words);
}
const address = renderFiles("hundred", {
  a: levels(10, "first"),
  b: `title "The bay"\nnote "Mind the tide."\n${levels(80)}`,
  c: levels(10, "last"),
});
const thousand = renderFiles(
  "thousand",
  { all: `title "All"\nnote "A long way."\n${levels(1000)}` },
  "--title",
  "Pack",
);
const single = renderFiles("single", { one: `note "Only one."\n${levels(1)}` });

inEachBrowser(address, (user) => {
  const openSections = () => user.texts(".fold[aria-expanded=true] > span");
  const focused = () =>
    user.page.evaluate(() => document.activeElement.querySelector(".name, .fold > span").textContent);
  async function play(link, letters) {
    await user.open(link);
    await user.type(letters);
    await user.message();
    await user.open("contents");
  }
  async function pressSection(title) {
    await user.page.$$eval(
      ".fold",
      (folds, title) => folds.forEach((fold) => fold.toggleAttribute("data-it", fold.firstChild.textContent === title)),
      title,
    );
    await user.reach("[data-it]");
  }

  byTouchAndMouse(user, () => {
    test("“Go on” after level 8 is level 9, also after a reload", async () => {
      assert.equal(await user.text("#resume"), "Startfirst-1");
      await play("b/level-8", "ab");
      assert.equal(await user.text("#resume"), "Go onlevel-9");
      await user.page.reload();
      assert.deepEqual(await openSections(), ["The bay", "1 to 20"]);
      await user.reach("#resume");
      await user.arriveAt("level-9");
    });

    test("one of a hundred puzzles is three presses away, and its section is then the open one", async () => {
      assert.deepEqual(await user.texts("h2 .fold"), ["a0 of 10", "The bay0 of 80", "c0 of 10"]);
      assert.ok(await user.page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
      await pressSection("The bay");
      assert.deepEqual(await user.texts("#files p"), ["Mind the tide."]);
      await pressSection("61 to 80");
      await user.reach('[href="#b/level-77"]');
      await user.arriveAt("level-77");
      await user.type("ab");
      await user.press("#all");
      await user.page.waitForSelector("#list:not([hidden])");
      assert.deepEqual([await openSections(), await focused()], [["The bay", "61 to 80"], "level-77"]);
      await pressSection("The bay");
      assert.deepEqual(await user.texts(".fold, #files a"), ["a0 of 10", "The bay1 of 80", "c0 of 10"]);
    });
  });

  test("“Go on” prefers an unfinished attempt, skips what is solved, and wraps round", async () => {
    for (const [link, letters, next] of [
      ["b/level-9", "ab", "level-10"],
      ["b/level-8", "a", "level-8"],
      ["b/level-50", "", "level-8"],
      ["b/level-8", "b", "level-10"],
      ["b/level-9", "a", "level-9"],
      ["c/last-10", "ab", "first-1"],
    ]) {
      await play(link, letters);
      assert.equal(await user.text("#resume small"), next, `${link} ${letters}`);
    }
  });

  test("what is played on another page does not change “Go on”", async () => {
    await play("b/level-8", "ab");
    await user.page.goto(thousand);
    await play("all/level-500", "a");
    await user.page.goto(address);
    assert.equal(await user.text("#resume small"), "level-9");
  });

  test("Tab stops once in a list of cards, and the arrow keys reach the rest", async () => {
    await user.page.focus("#resume");
    for (const [key, name] of [
      ["Tab", "a"],
      ["Tab", "first-1"],
      ["ArrowRight", "first-2"],
      ["ArrowDown", "first-4"],
      ["ArrowLeft", "first-3"],
      ["ArrowUp", "first-1"],
      ["Tab", "The bay"],
      ["Enter", "The bay"],
      ["ArrowDown", "1 to 20"],
      ["End", "c"],
      ["Home", "a"],
    ]) {
      await user.type(key);
      assert.equal(await focused(), name, key);
    }
  });

  test("a thousand levels of one file fold into runs, and only one run has cards", async () => {
    await user.page.goto(thousand);
    assert.deepEqual(await user.texts("#list h1, #introduction > *"), ["Pack", "All", "A long way."]);
    await play("all/level-777", "a");
    assert.deepEqual(await openSections(), ["701 to 800", "761 to 780"]);
    assert.deepEqual([(await user.texts(".fold")).length, (await user.texts("#files a")).length], [15, 20]);
    assert.deepEqual(await user.accessibilityFaults(), []);
  });

  test("a single puzzle opens at once, and its file's introduction is in the help and above the list", async () => {
    await user.page.goto(single);
    await user.press("#explain");
    assert.deepEqual([await user.text("#about p"), await user.isShown("#about p")], ["Only one.", true]);
    await user.open("contents");
    assert.deepEqual([await user.text("#introduction"), await user.isShown("#introduction")], ["Only one.", true]);
    await user.open("one/wrong");
    assert.equal(await user.isShown("#lost"), true);
  });
});
