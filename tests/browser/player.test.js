// Hints, help, saved attempts, typed names, the tray and claims.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { byTouchAndMouse, folder, inEachBrowser, render, shipped } from "./harness.js";

const count = (length, write) => Array.from({ length }, (_, index) => write(index + 1));
const cells = count(42, (number) => `c${number}`).join(" ");
const towns = count(30, (number) => `Town${number}`);
const source = join(folder, "own.puz");
for (const name of ["layouts.puz", "endings.puz"]) cpSync(join(shipped, name), join(folder, name));
writeFileSync(
  source,
  `use "layouts.puz"
   layout wheel { cells { a b c d e }; move L/L' (a b c d e); move S (a b); goal { 1 2 3 4 5 } }
   rotation near { layout wheel; scramble L' }
   rotation far { layout wheel; scramble S L L S }
   layout dial { cells { a b c d e f g }; move U (a b c d e f) powers; move S (f g); goal { 1 2 3 4 5 6 7 } }
   rotation dial { layout dial; scramble S U2' }
   rotation gap { layout dial; without U2 U2'; scramble U3 }
   rotation baseless { layout dial; without U; scramble U2' }
   layout swaps {
     cells { ${cells} }
     ${count(41, (number) => `move F${number} (c${number} c${number + 1})`).join("\n")}
     goal { ${cells} }
   }
   rotation many { layout swaps; scramble F1 }
   layout round { cells { a b c; d e }; places { a: 0 0; b: 1 1; c: 2 0; d: 0 2; e: 2 3 }; move X (a b); goal { 1 2 3 4 5 } }
   rotation round { layout round; scramble X }
   graph road { edges { ${towns
     .slice(1)
     .map((town, index) => `${towns[index]} -> ${town}`)
     .join(", ")} }; from Town1; to Town30 }
   graph fork { edges { a -> b, b -> c, c -> d, a -> x, x -> y }; from a; to d }
   graph ring { edges { a -- b, a -- c, b -- c, c -- d }; from a; to d }
   graph names { edges { s -> a, s -> ab, s -> abcd, a -> b, b -> t }; from s; to t }
   graph vast { maze { S${".".repeat(100)}; ${`${".".repeat(101)}; `.repeat(99)}${".".repeat(100)}G } }
   graph trap { edges { s -> t, s -> tt }; from s; to t }
   checkers give { rules english; board { . . . . . . . .; . . . . . . . .; . b . . . . . .; . . . . . . . .
     . . . b . . . b; . . . . . . w .; . w . . . . . .; . . . . . . w . }; goal win }
   checkers either { rules russian; fen "W:Wc5,e3,g5:Ba7,c3,d4,g7"; goal win in 3
     expect solution c5-b6 (g5-h6? d4:b6) a7:c5 (d4:f2 g5-h6 a7:c5 h6:g3) g5-h6 d4:f2 h6:g3 }
   checkers hopeless { rules english; fen "W:W21:B13,14,9,10"; goal win in 1; expect unsolvable }
   checkers hops { board { . . . . . . .; . . . . . . .; . . . . . . .; . . . b . . .; . . . . . . .; . b . . . . .; w . . . . . . } }`,
);
const trick = join(folder, "trick.puz");
writeFileSync(
  trick,
  `use "layouts.puz"
   rotation odd { layout loopover-3; board { 2 1 3 4 5 6 7 8 9 }; expect unsolvable }
   rotation even { layout loopover-3; scramble L1 }`,
);
const address = render("player", source, trick, join(folder, "endings.puz"));
// No search solves a shuffled Loopover of 6 by 7 in a moment.
const line = (length, cellAt) => `(${count(length, (place) => `c${cellAt(place)}`).join(" ")})`;
writeFileSync(
  join(folder, "hard.puz"),
  `layout large {
     cells { ${cells} }
     ${count(6, (row) => `move R${row} ${line(7, (place) => row * 7 - 7 + place)}`).join("\n")}
     ${count(7, (column) => `move D${column} ${line(6, (place) => place * 7 - 7 + column)}`).join("\n")}
     goal { ${cells} }
   }
   rotation unknown { layout large; board { ${count(42, (number) => `c${(number * 19) % 43}`).join(" ")} } }`,
);
assert.throws(() => render("hurried", join(folder, "hard.puz"), "--timeout", "0.1"), /1 page written; 1 gave up/);
const hurried = pathToFileURL(join(folder, "hurried", "index.html")).href;
const DAY = 24 * 60 * 60 * 1000;

inEachBrowser(address, (user) => {
  const record = async () => (await user.message(), user.text("#record"));
  const buttons = () => user.page.$$eval("#tray button", (all) => all.map((one) => one.textContent));
  const offer = () => user.page.$eval("#offer", (button) => (button.hidden ? undefined : button.textContent));
  const more = async (selector) => {
    await user.drawn();
    return user.page.$eval(selector, (box) => box.dataset.more);
  };

  /** Sets the time that events carry, so that a test decides how quick a tap is, and not the machine's load. */
  const pass = (milliseconds) =>
    user.page.evaluate((milliseconds) => {
      const value = (window.eventTime = (window.eventTime ?? 0) + milliseconds);
      Object.defineProperty(Event.prototype, "timeStamp", { value, configurable: true });
    }, milliseconds);

  /** Presses these controls, and the buttons of the moves that these capitals name, at an easy pace. */
  async function press(...names) {
    for (const name of names) {
      await user.message();
      await pass(400);
      await user.press(name.startsWith("#") ? name : `#tray [value="${name}"]`);
    }
  }

  async function tapQuickly(selector, times) {
    const point = await user.middle(selector);
    await pass(400);
    if (user.pointer === "mouse") await user.page.mouse.click(point.x, point.y, { count: times });
    else for (let tap = 0; tap < times; tap++) await user.drag(point);
    await user.drawn();
  }

  /** Changes the stored attempt of the open puzzle, and reloads the page. */
  async function reloadWith(change) {
    const stored = await user.page.evaluate(() => Object.entries(localStorage));
    const [key, text] = stored.find(([, value]) => /"(moves|helped)"/.test(value));
    await user.page.evaluate(
      (key, text) => localStorage.setItem(key, text),
      key,
      JSON.stringify(change(JSON.parse(text))),
    );
    await user.page.reload();
  }

  byTouchAndMouse(user, () => {
    test("a hint is shown until the next move, and its help outlasts Restart and a reload", async () => {
      await user.open("own/near");
      await press("S", "S", "#hint");
      assert.deepEqual([await user.message(), await user.text("#tray .hinted")], ["Hint: try L.", "L"]);
      await press("S");
      assert.equal(await user.page.$("#tray .hinted"), null);
      await press("#restart");
      await user.page.reload();
      await press("L");
      assert.equal(await user.message(), "Solved with help in 1 move, the best possible.");
    });

    test("one tap goes back from a dead end to a hint, and Undo reverses it", async () => {
      await user.open("own/fork");
      await press("x", "y", "#hint");
      assert.equal(await user.message(), "Hint: go back 2 moves.");
      await press("#offer");
      assert.deepEqual([await record(), await user.message()], ["a", "Hint: try b."]);
      await press("#undo");
      assert.equal(await record(), "a → x → y");
    });

    test("Undo reverses a move back along a route, and not an older Restart", async () => {
      await user.open("own/ring");
      await press("c", "#restart", "b", "c");
      assert.deepEqual(await buttons(), ["a back", "b back", "d 1"]);
      await press("a");
      assert.equal(await record(), "a");
      await press("#undo");
      assert.equal(await record(), "a → b → c");
    });

    test("an attempt outlasts a reload, and Restart can be undone even after one", async () => {
      await user.open("own/far");
      await press("L", "S");
      await user.page.reload();
      assert.equal(await record(), "L S");
      await press("#restart", "S", "#undo", "#undo");
      assert.equal(await record(), "L S");
      await press("#restart");
      await user.page.reload();
      assert.equal(await user.message(), "0 moves so far. Best possible: 4. Undo brings your moves back.");
      await press("#undo", "#undo");
      assert.equal(await record(), "L");
    });

    test("a double tap is one move, and a run of taps counts each", async () => {
      await user.open("own/far");
      await tapQuickly("#tray [value=S]", 2);
      assert.equal(await record(), "S");
      assert.match(await user.message(), /^A double tap counts once/);
      await press("S", "S");
      await tapQuickly("#tray [value=L]", 3);
      assert.equal(await record(), "S S S L L L");
      await user.open("own/road");
      await tapQuickly("#tray button", 2);
      assert.equal(await record(), "Town1 → Town2");
      await tapQuickly("#reveal", 2);
      assert.equal(await user.isShown("#tray button:nth-child(9)"), true);
      await tapQuickly("#next", 2);
      await user.arriveAt("fork");
      await user.drawn();
      assert.equal(await user.page.evaluate(() => location.hash), "#own/fork");
    });

    test("sliding off a button makes no move", async () => {
      await user.open("own/far");
      const from = await user.middle("#tray [value=L]");
      await user.drag(from, { ...from, y: from.y - 20 }, { ...from, y: from.y - 60 });
      await user.drag(from, await user.middle("#tray [value=S]"));
      assert.equal(await record(), "");
    });

    test("a power has no button, and repeating a move makes it at a cost of 1", async () => {
      await user.open("own/dial");
      assert.deepEqual(await buttons(), ["S", "U", "U'"]);
      await press("U", "U'", "U'", "U'");
      assert.equal(await record(), "U2'");
      await press("#undo", "#hint");
      assert.equal(await user.message(), "Hint: try U2, which is U twice.");
      await press("#tray .hinted", "U", "S");
      assert.deepEqual(
        [await record(), await user.message()],
        ["U2 S", "Solved with help in 2 moves, the best possible."],
      );
    });

    test("locked moves leave every other move within reach", async () => {
      await user.open("own/gap");
      assert.deepEqual(await buttons(), ["S", "U", "U'", "U3"]);
      await user.open("own/baseless");
      await press("U'", "U'", "U'", "U'");
      assert.equal(await user.message(), "Solved in 1 move, the best possible!");
    });

    test("arrows lead to the last of 41 buttons, and of a long solution", async () => {
      async function tapArrow(selector, way) {
        const box = await user.page.$eval(selector, (found) => found.getBoundingClientRect().toJSON());
        await user.drag({
          x: Math.round(way === "left" ? box.left + 6 : box.right - 12),
          y: Math.round(box.bottom - 9),
        });
      }
      async function scrollTray() {
        assert.equal(await more("#tray"), "down");
        for (let taps = 0; taps < 9 && (await more("#tray")) !== "up"; taps++) await tapArrow("#tray", "down");
        assert.equal(await more("#tray"), "up");
      }
      await user.open("own/many");
      await scrollTray();
      await press("F41");
      assert.equal(await record(), "F41");
      assert.deepEqual(await user.accessibilityFaults(), []);
      await user.open("own/road");
      await press("#reveal");
      await scrollTray();
      await press("#tray button:last-child");
      assert.deepEqual([await record(), await more("#record")], [towns.join(" → "), "left"]);
      await tapArrow("#record", "left");
      assert.equal(await more("#record"), "left right");
    });

    test("a right claim that a puzzle is impossible finishes it, and gives the reason", async () => {
      for (const link of ["trick/odd", "own/hopeless"]) {
        await user.open(link);
        assert.equal(await offer(), "Call it impossible");
        await press("#offer");
        assert.match(await user.message(), /^Right! There is no solution/);
        assert.deepEqual([await offer(), Boolean(await user.page.$("#puzzle.solved"))], [undefined, true]);
      }
      await user.open("own/near");
      assert.equal(await offer(), undefined);
    });

    test("one tap takes a wrong draughts move back, with its refutation", async () => {
      await user.open("own/give");
      assert.equal(await offer(), undefined);
      const board = await user.middle("#board");
      await press("32-28");
      assert.match(await user.message(), /^That [^.]*\.$/);
      assert.deepEqual([await offer(), await user.middle("#board")], ["Take back", board]);
      assert.deepEqual(await user.accessibilityFaults(), []);
      await press("#offer");
      assert.deepEqual([await user.message(), await record(), await offer()], ["Your move.", "", undefined]);
    });

    test("a try gets the author's refutation, and a solve leads to the author's next defence", async () => {
      await user.open("own/either");
      await press("g5-h6");
      assert.match(await record(), /^1\. g5-h6 d4:b6/);
      await press("#offer");
      for (const move of ["c5-b6", "g5-h6", "h6:g3"]) await press(move);
      assert.deepEqual([await record(), await offer()], ["1. c5-b6 a7:c5 2. g5-h6 d4:f2 3. h6:g3", "Next defence"]);
      await press("#offer");
      assert.equal(await record(), "1. c5-b6 d4:f2");
      for (const move of ["g5-h6", "h6:g3"]) await press(move);
      assert.deepEqual([(await user.message()).startsWith("Solved!"), await offer()], [true, undefined]);
    });
  });

  test("a button previews its move under the mouse or with the focus, but not after a tap", async () => {
    const isLit = async () => Boolean(await user.page.$("#board .lit"));
    await user.open("own/far");
    await user.page.hover("#tray [value=L]");
    assert.equal(await isLit(), true);
    await user.page.hover("#undo");
    assert.equal(await isLit(), false);
    await user.page.focus("#tray [value=L]");
    assert.equal(await isLit(), true);
    await press("S");
    assert.equal(await isLit(), false);
  });

  test("a move cancels the search for a hint, which then is no help", async () => {
    await user.open("own/near");
    const said = await user.page.evaluate(() => {
      document.querySelector("#hint").click();
      const text = document.querySelector("#message").textContent;
      document.querySelector("#tray [value=L]").click();
      return text;
    });
    await more("#message");
    assert.deepEqual([said, await user.message()], ["Thinking…", "Solved in 1 move, the best possible!"]);
  });

  test("the solution is help before a solve but not after it, and help is forgotten after a day", async () => {
    await user.open("own/near");
    await press("L", "#reveal", "#reveal");
    assert.equal(await user.message(), "Solved in 1 move, the best possible!");
    await press("#restart", "L");
    assert.match(await user.message(), /^Solved with help/);
    await reloadWith(({ helped }) => ({ moves: ["S", "S"], helped: helped - DAY }));
    await press("#restart", "#undo", "L");
    assert.match(await user.message(), /^Solved with help/);
    await press("#restart", "L");
    assert.equal(await user.message(), "Solved in 1 move, the best possible!");
  });

  test("a saved attempt is replayed only as far as it still holds", async () => {
    await user.open("own/give");
    for (const [change, expected] of [
      [({ moves }) => ({ moves: [moves[0], "1-2", "x"] }), "1. 25-21 20x27"],
      [({ moves }) => ({ moves: ["1-2", ...moves] }), ""],
      [() => ({ moves: [null, {}], undone: 7, helped: "never" }), ""],
      [() => "moves", ""],
    ]) {
      await user.type("Delete", "25-21");
      await reloadWith(change);
      assert.equal(await record(), expected);
    }
  });

  test("a name that grows into another is never counted on the way", async () => {
    for (const [link, keys, expected] of [
      ["own/near", "L'", "L'"],
      ["own/many", "F10", "F10"],
      ["own/baseless", "U2'", "U2'"],
      ["own/trap", "tt", "s → tt"],
      ["own/names", "abcd", "s → abcd"],
      ["own/hops", "a1xc3xe5", "a1xc3xe5"],
    ]) {
      await user.open(link);
      // The keys are pressed in one task, so that no pause can fall between them.
      const wasSolved = await user.page.evaluate((keys) => {
        return [...keys].some((key) => {
          document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
          return document.querySelector("#puzzle.solved");
        });
      }, keys);
      assert.deepEqual([wasSolved, await record()], [false, expected]);
    }
    await user.open("contents");
    assert.match(await user.text("#progress"), /^0 of/);
  });

  test("a name is finished by Enter, by another key or by a pause, and a slow typist may still go on", async () => {
    await user.open("own/far");
    await user.type("l", "Enter", "ls");
    assert.equal(await user.text("#record"), "L L S");
    await user.type("l");
    assert.equal(await record(), "L L S L");
    await user.type("'", "l", "Backspace");
    assert.equal(await record(), "L L S L'");
    await user.open("own/dial");
    await user.type("uuu", "Enter");
    assert.equal(await record(), "U3");
  });

  test("a wrong claim is answered truthfully, and finishes nothing", async () => {
    const claim = async () => (await press("#offer"), [await user.message(), await user.page.$("#puzzle.solved")]);
    await user.open("own/vast");
    assert.deepEqual(await claim(), ["No, there is a solution. Keep looking.", null]);
    await user.page.goto(hurried);
    assert.deepEqual(await claim(), ["That is not known: there is no proof either way.", null]);
  });

  test("an impossible puzzle looks like its neighbours until they are solved, and its hint is help", async () => {
    const card = (name) => user.text(`a[href="#trick/${name}"] small`);
    await user.open("trick/even");
    assert.deepEqual([await user.message(), await offer()], ["0 moves so far.", "Call it impossible"]);
    await user.open("trick/odd");
    assert.deepEqual([await user.message(), await offer()], ["0 moves so far.", "Call it impossible"]);
    await press("#hint");
    assert.equal(await user.message(), "Hint: no moves can solve this one.");
    await user.open("contents");
    assert.deepEqual([await card("odd"), await card("even")], ["", ""]);
    await user.open("trick/even");
    await press("R1");
    assert.equal(await user.message(), "Solved in 1 move, the best possible!");
    await user.open("trick/odd");
    await press("#offer");
    assert.match(await user.text("#place"), /with help/);
  });

  test("the reader is told their side when the other side has started", async () => {
    await user.open("endings/the-long-diagonal");
    assert.match(await user.message(), /^You play (White|Black)\. Your move\.$/);
  });

  test("a screen reader hears the rows as the author wrote them", async () => {
    await user.open("own/round");
    assert.match(await user.text("#description"), /^Row 1: 2, 1, 3\. Row 2: 4, 5\./);
  });
});
