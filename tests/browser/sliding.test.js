// Plays sliding puzzles: by dragging, by tapping, with the keys and by following hints.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Attempt } from "../../src/picture/page/script/attempt.js";
import { gameOf } from "../../src/picture/page/script/games.js";
import { filesOf } from "../../src/picture/page/script/puzzles.js";
import { byTouchAndMouse, folder, inEachBrowser, puz, render, shipped } from "./harness.js";

const BENT = "board { A A B .; A C B D; . C . D; x . . . }; goal { ? ? ? ?; ? ? ? ?; ? ? A A; ? ? A ? }; fixed x";
cpSync(join(shipped, "sliding.puz"), join(folder, "sliding.puz"));
writeFileSync(
  join(folder, "own.puz"),
  `sliding tiles { board { 1 2 3; . 5 6; 4 7 8 } }
   sliding cars { board { . . . . .; A A . B .; . . . B .; . . . . . }; goal { ?????; ???AA; ?????; ????? }; cars; metric slides }
   sliding corner { board { A . .; x x .; . . . }; goal { ???; ???; A?? }; fixed x; metric routes }
   ${["steps", "slides", "routes"].map((metric) => `sliding ${metric} { ${BENT}; metric ${metric} }`).join("\n")}`,
);
const address = render("sliding", folder);

test("the page's moves are legal, and its goals are the puzzles'", () => {
  const [, data] = /id="data"[^>]*>(.*?)<\/script>/s.exec(readFileSync(new URL(address), "utf8"));
  let seed = 1;
  for (const puzzle of filesOf(JSON.parse(data)).flatMap((file) => file.puzzles)) {
    const [game, { name, steps, line = steps }] = [gameOf(puzzle), puzzle.record];
    const solution = Attempt.ofLine(game, line);
    assert.ok(solution.steps.length === line.length && solution.state.solved, name);
    // A random walk that ends by going back along itself to the start is a dearer solution.
    const [walk, back] = [[], []];
    for (let position = game.start; walk.length < 60;) {
      const moves = game.moves(position);
      const move = moves[(seed = (seed * 48271) % 2147483647) % moves.length];
      position = game.after(position, move);
      walk.push(move.name);
      back.unshift(
        game.moves(position).find(({ path }) => path[0] === move.path.at(-1) && path.at(-1) === move.path[0]).name,
      );
    }
    writeFileSync(join(folder, "attempt.txt"), [...walk, ...back, ...line].join(" "));
    const marks = puz(
      "mark",
      join(folder, `${puzzle.file}.puz`),
      join(folder, "attempt.txt"),
      "--only",
      name,
      "--format",
      "json",
    );
    assert.match(marks, new RegExp(`"verdict":"dearer".*"cost":${120 + line.length}`), name);
  }
});

inEachBrowser(address, (user) => {
  const record = async () => (await user.text("#record")).replace(/\s+/g, " ");

  byTouchAndMouse(user, () => {
    test("a tile is tapped or dragged into the empty square", async () => {
      await user.open("own/tiles");
      await user.play("r1c3");
      assert.equal(await user.message(), "That piece cannot move now.");
      await user.play("r3c1", ["r3c2", "r3c1"], "r3c3");
      assert.equal(await record(), "4-u 7-l 8-l");
      assert.equal(await user.message(), "Solved in 3 moves, the best possible!");
    });

    test("a car stops at the next one, and its slides in a row are one move", async () => {
      await user.open("own/cars");
      await user.play(["r2c1", "r2c5"]);
      assert.equal(await record(), "A-r");
      await user.play(["r2c2", "r2c1"], ["r2c4", "r1c4"]);
      assert.equal(await record(), "B-u");
      await user.play(["r1c4", "r4c4"], "r2c2", "r2c3", "r2c4");
      assert.equal(await record(), "B-d A-rrr");
      assert.equal(await user.message(), "Solved in 2 moves, the best possible!");
    });

    test("a block follows the pointer round corners", async () => {
      await user.open("own/corner");
      await user.play(["r1c1", "r1c3", "r3c3", "r3c1"]);
      assert.equal(await record(), "A-rrddll");
    });
  });

  test("the keys move pieces, and an attempt outlasts a reload", async () => {
    await user.open("own/tiles");
    await user.type("ArrowUp", "7-l");
    await user.page.reload();
    assert.equal(await record(), "4-u 7-l");
    assert.match(await user.text("#description"), /4: r2c1\..*A tray of 3 rows and 3 columns\./);
    assert.deepEqual(await user.accessibilityFaults(), []);
  });

  test("hints lead to the goal by a cheapest way", async () => {
    for (const [link, keys, left] of [
      ["sliding/fifteen", ["ArrowLeft", "ArrowDown", "ArrowLeft"], 18],
      ["own/routes", ["D-u", "Enter"], undefined],
    ]) {
      await user.open(link);
      await user.type(...keys);
      const { best } = (await user.puzzle(link)).answer;
      let hints = 0;
      for (; !(await user.message()).startsWith("Solved"); hints++) {
        await user.type("?");
        await user.type(/^Hint: try (\S+)\.$/.exec(await user.message())[1]);
        await user.message();
      }
      assert.ok(hints <= (left ?? Number(best) + 1), `${link}: ${hints}`);
    }
  });

  test("Klotski is searched from a position off its solution", async () => {
    await user.open("sliding/klotski");
    await user.play(["r4c2", "r5c2"], ["r4c3", "r5c3"], ["r3c2", "r4c2"]);
    await user.type("?");
    assert.match(await user.message(), /^Hint: try [A-J]-[dlru]+\.$/);
  });
});
