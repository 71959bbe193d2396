// A page without solutions, and a maze with diagonal steps.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, inEachBrowser, render } from "./harness.js";

const source = join(folder, "homework.puz");
writeFileSync(source, "graph field { maze { S..; X.G }; diagonals 1.5 }\ngraph stuck { maze { S.XG } }");

inEachBrowser(render("homework", source, "--no-solutions"), (user) => {
  const buttons = () =>
    user.page.$$eval("#controls button, #offer", (all) => all.filter(({ hidden }) => !hidden).map(({ id }) => id));

  test("an exercise gives no hint, and no sign of whether it can be solved", async () => {
    for (const name of ["field", "stuck"]) {
      await user.open(`#homework/${name}`);
      await user.page.keyboard.press("?");
      await user.page.keyboard.press("!");
      assert.deepEqual([await buttons(), await user.message()], [["undo", "restart"], "Cost so far: 0."]);
    }
  });

  test("a diagonal step has a button, which is dimmed at a wall's corner", async () => {
    const diagonal = '#tray [aria-label="down and right"]';
    await user.open("#homework/field");
    assert.equal(await user.page.$eval(diagonal, (button) => button.getAttribute("aria-disabled")), "true");
    await user.page.keyboard.press("ArrowRight");
    await user.page.click(diagonal);
    assert.equal(await user.text("#record"), "r1c1 → r1c2 → r2c3");
    assert.match(await user.message(), /^Solved.* 2\.5\.$/);
  });
});
