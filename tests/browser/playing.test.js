// Plays every kind by touch, mouse and keyboard.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, inEachBrowser, render, shipped } from "./harness.js";

writeFileSync(
  join(folder, "own.puz"),
  `use "layouts.puz"
   rotation rows { layout loopover-3; scramble L1 D3 }
   rotation ring { layout rings; board { y y b b r y b r g y b r g y b r g b r r g g }; scramble L' L' }
   rotation stack { layout pancakes; scramble F3 F6 }
   layout wheel { cells { a b c d }; move R/L (a b c d); move S (a b) }
   rotation turned { layout wheel; goal { 1 2 3 4 }; up to R; board { 3 2 4 1 } }
   rotation pairs { layout wheel; goal same (a b) (c d); board { x y y x } }
   checkers pair { board { . . . . .; . . . . .; w . w . . } }
   checkers round { rules brazilian; fen "W:Wd2:Bc3,e3,c5,e5"; goal win }
   sequence word { strands { AB BA } }
   graph map { edges { a -> "b c": 0.1; "b c" -> d: 0.2; a -> d }; from a; to d }
   graph maze { maze { S..; XX.; G.. } }`,
);
for (const name of ["layouts", "crossings", "wins", "endings"]) {
  cpSync(join(shipped, `${name}.puz`), join(folder, `${name}.puz`));
}
const address = render("playing", folder);

/**
 * For each kind: a link, the taps and drags that solve it, the keys that solve it, and the message that both lead to.
 */
const SOLUTIONS = [
  [
    "own/rows",
    [
      [5, 2],
      [0, 1],
    ],
    ["u3r1"],
    "Solved in 2 moves, the best possible!",
  ],
  ["own/ring", [[4, 0, 1]], ["ll"], "Solved in 2 moves, the best possible!"],
  ["own/stack", [[5, 4, 3, 2, 1, 0], 2], ["f6f3"], "Solved in 2 moves, the best possible!"],
  [
    "crossings/stepping-stones",
    ["e3", "f4", "d6", "b8"],
    ["c1xe3", "e3-f4", "f4xd6xb8"],
    "Solved in 3 moves, the best possible!",
  ],
  [
    "wins/give-one-take-three",
    [["25", "21"], "32", "23", "14", "5"],
    ["25-21", "32x5"],
    "Solved! Black has no move left.",
  ],
  ["endings/the-breeches", ["18", "25"], ["14-18", "18x25"], "Solved! It is a draw from here."],
  ["own/word", [0, 0, 2], ["aba"], "Solved in 3 letters, the best possible!"],
  ["own/map", ["b c", "d"], ["b", "Enter", "d"], "Solved at cost 0.3, the best possible!"],
  [
    "own/maze",
    ["r1c3", ["r1c3", "r2c3", "r3c3"], "r3c1"],
    ["r1c2", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft"],
    "Solved at cost 6, the best possible!",
  ],
];

inEachBrowser(address, (user) => {
  for (const means of ["touch", "mouse", "keyboard"]) {
    test(`every kind is solved by ${means}`, async () => {
      user.pointer = means;
      for (const [link, gestures, keys, message] of SOLUTIONS) {
        await user.open(link);
        await (means === "keyboard" ? user.type(...keys) : user.play(...gestures));
        assert.equal(await user.message(), message, link);
      }
    });
  }

  test("hints alone solve a puzzle of every kind, in the best possible score", async () => {
    for (const [link, , , message] of SOLUTIONS) {
      await user.open(link);
      while (!(await user.message()).startsWith("Solved")) {
        await user.type("?");
        assert.match(await user.message(), /^Hint: /, link);
        await user.page.$eval("#tray .hinted", (button) => button.click());
      }
      assert.equal(await user.message(), message.replace("Solved", "Solved with help").replace(/!$/, "."), link);
    }
  });

  test("a wrong move is answered and called wrong, and is undone with its answer", async () => {
    await user.open("wins/give-one-take-three");
    await user.play("32", "28");
    assert.match(await user.message(), /^That /);
    assert.match(await user.text("#record"), /^1\. 32-28 20x27/);
    await user.press("#undo");
    assert.deepEqual([await user.message(), await user.text("#record")], ["Your move.", ""]);
    await user.play("9");
    assert.equal(await user.message(), "That piece cannot move now.");
    await user.open("endings/the-move");
    await user.play("20");
    assert.equal(await user.message(), "That only draws.");
  });

  test("of two pieces that can reach a square, the tapped one moves", async () => {
    await user.open("own/pair");
    await user.play("b2");
    assert.match(await user.message(), /Tap the piece first/);
    await user.play("c1", "b2");
    assert.equal(await user.text("#record"), "c1-b2");
  });

  test("a capture that ends where it began is made by its hops, either way round", async () => {
    await user.open("own/round");
    for (const side of ["b4", "f4"]) {
      await user.type("Delete");
      await user.play("d2");
      assert.match(await user.message(), /^Your move/);
      await user.play(side, "d6", "d2");
      assert.equal(await user.message(), "Solved! Black has no move left.");
    }
  });

  test("no control moves during play, so Undo twice undoes twice", async () => {
    const places = () =>
      user.page.$$eval("#controls button, header a, #board", (all) =>
        all.map((one) => one.getBoundingClientRect().toJSON()),
      );
    await user.open("crossings/stepping-stones");
    const [before, undo] = [await places(), await user.middle("#undo")];
    await user.play("e3", "f4", "b8");
    assert.deepEqual(await places(), before);
    await user.drag(undo);
    await user.drag(undo);
    assert.equal(await user.text("#record"), "c1xe3");
    await user.press("#reveal");
    assert.deepEqual(await places(), before);
  });

  test("the solution is hidden until asked for, is numbered, and leaves the attempt as it was", async () => {
    await user.open("wins/give-one-take-three");
    await user.type("25-21", "!", "End", "ArrowLeft");
    assert.deepEqual(await user.page.$$eval("#tray button", (all) => all.map((one) => one.textContent)), [
      "1. 25-21",
      "20x27",
      "2. 32x5",
    ]);
    assert.equal(await user.text("#description"), "Black men: 9, 18, 27. White men: 21, 32. A board of 8 by 8.");
    await user.type("!");
    assert.deepEqual([await user.message(), await user.text("#record")], ["Your move.", "1. 25-21 20x27"]);
  });

  test("keys act on the puzzle in view, and a name may grow into another", async () => {
    await user.open("own/rows");
    await user.type("]");
    await user.arriveAt("ring");
    await user.type("r'l", "Enter");
    assert.equal(await user.text("#record"), "R' L");
    await user.type("Backspace");
    assert.equal(await user.text("#record"), "R'");
    await user.open("own/rows");
    assert.equal(await user.text("#record"), "");
  });
});
