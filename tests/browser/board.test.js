// Drags tiles, presses handles, pans and zooms, and looks at what the board shows meanwhile.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { byTouchAndMouse, folder, inEachBrowser, puz, render, shipped } from "./harness.js";

const numbers = (count) => Array.from({ length: count }, (_, index) => index + 1);
const line = (count) =>
  numbers(count)
    .map((number) => `c${number}`)
    .join(" ");
const maze = numbers(60).map((row) =>
  numbers(60)
    .map((column) => ({ "30 30": "S", "60 60": "G" })[`${row} ${column}`] ?? ".")
    .join(" "),
);

// These layouts have no placed cells.
writeFileSync(
  join(folder, "own.puz"),
  `layout strip { cells { ${line(8)} }; move R/L (${line(8)}); move S (c1 c2); goal { 1 2 3 4 5 6 7 8 } }
   rotation strip { layout strip; scramble S }
   rotation near { layout strip; scramble L L }
   layout powered { cells { ${line(8)} }; move R (${line(8)}) powers; move S (c1 c2); goal { 1 2 3 4 5 6 7 8 } }
   rotation powered { layout powered; scramble S }
   layout ratchet { cells { ${line(5)} }; move R (${line(5)}); move S (c1 c2); goal { 1 2 3 4 5 } }
   rotation ratchet { layout ratchet; scramble S }
   layout rings {
     cells { . l1 l2 . r1 r2 .; l6 . . s1 . . r3; l5 . . s2 . . r4; . l4 l3 . r6 r5 . }
     move L/L' (l1 l2 s1 s2 l3 l4 l5 l6)
     move R/R' (r1 r2 r3 r4 r5 r6 s2 s1)
     goal { . 1 2 . 3 4 .; 5 . . 6 . . 7; 8 . . 9 . . 10; . 11 12 . 13 14 . }
   }
   rotation rings { layout rings; scramble L R L }
   layout long { cells { ${line(40)} }; move R/L (${line(40)}); move S (c1 c2); goal { ${numbers(40).join(" ")} } }
   rotation long { layout long; scramble S }
   layout flower {
     cells { a b; c d e; f g; h i }
     move L/L' (a b e g f c); move D/D' (f g i h); grid hexagonal; goal { 1 2; 3 4 5; 6 7; 8 9 }
   }
   rotation flower { layout flower; scramble L D L L }
   checkers hops { board { . . . . .; . . . b .; . . . . .; . b . . .; w . . . . } }
   sequence word { strands { AB BA } }
   graph maze { maze { ${maze.join("; ")} } }`,
);
for (const family of ["rings", "topspin", "oriented-twiddle", "cube"]) {
  writeFileSync(join(folder, `new-${family}.puz`), puz("new", family));
}
for (const name of ["layouts", "loopover", "pancakes", "romania", "twiddle"]) {
  cpSync(join(shipped, `${name}.puz`), join(folder, `${name}.puz`));
}
const address = render("board", folder);

const shifted = ({ x, y }, right, down) => ({ x: Math.round(x + right), y: Math.round(y + down) });
const partWay = (a, b, share) => shifted(a, (b.x - a.x) * share, (b.y - a.y) * share);
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Returns what a test needs to use the board of `user`'s page. */
function boardOf(user) {
  let link;
  const board = {
    async open(to) {
      await user.open((link = to));
    },
    at: (site) => user.site(link, site),
    record: () => user.text("#record"),
    count: (selector) => user.page.$$eval(selector, (all) => all.length),
    viewBox: () => user.page.$eval("#board svg", (svg) => svg.getAttribute("viewBox")),

    /** Returns the puzzle's moves, each with `next`, which maps a site to the one that its tile is sent to. */
    async moves() {
      return (await user.puzzle(link)).game.moves.map((move) => ({ ...move, next: new Map(move.sends) }));
    },

    /** Presses at a point, and returns the means to go on from there. */
    async hold({ x, y }) {
      const { mouse, touchscreen } = user.page;
      const touch = user.pointer === "touch" && (await touchscreen.touchStart(x, y));
      if (!touch) await mouse.move(x, y).then(() => mouse.down());
      const frame = () => user.drawn();
      return {
        move: (to) => (touch || mouse).move(to.x, to.y).then(frame),
        end: () => (touch ? touch.end() : mouse.up()).then(frame),
      };
    },

    /** Makes a drag through sites or points from the start of the puzzle, and returns the moves that it has made. */
    async made(...places) {
      await user.type("Delete");
      const points = [];
      for (const place of places) points.push(typeof place === "object" ? place : await board.at(place));
      await user.drag(...points);
      return board.record();
    },

    async isOnView(site) {
      const { x, y } = await board.at(site);
      const { left, top, right, bottom } = await user.page.$eval("#board", (found) =>
        found.getBoundingClientRect().toJSON(),
      );
      return x > left && x < right && y > top && y < bottom;
    },
  };
  return board;
}

inEachBrowser(address, (user) => {
  const board = boardOf(user);

  byTouchAndMouse(user, (pointer) => {
    test("a drag makes the fewest moves that give the board that it shows", async () => {
      await board.open("own/strip");
      assert.equal(await board.made(2, 3, 4, 5, 4), "R R");
      assert.equal(await board.made(2, 5, 2), "");
      assert.equal(await board.made(0, 7), "L");
      await board.open("own/powered");
      assert.equal(await board.made(2, 3, 4, 5, 4), "R2");
      await board.open("own/ratchet");
      assert.equal(await board.made(3, 2), "");
      assert.equal(await board.made(2, 4, 3), "R");
    });

    test("tiles follow the pointer, and the moves are shown before they are made", async () => {
      await board.open("own/strip");
      const [from, to] = [await board.at(2), partWay(await board.at(4), await board.at(5), 0.3)];
      const held = await board.hold(from);
      await held.move(to);
      assert.ok(apart(await user.middle("[data-at='2']"), to) < 3);
      assert.deepEqual([await user.message(), await board.record()], ["Let go to make R R.", ""]);
      assert.equal(await board.count("[data-layer=items] > :first-child > .lit"), 8);
      await held.end();
      assert.equal(await board.record(), "R R");
      assert.ok(apart(await user.middle("[data-at='4']"), await board.at(4)) < 2);
    });

    test("Esc cancels a drag", async () => {
      await board.open("own/strip");
      const held = await board.hold(await board.at(2));
      await held.move(await board.at(4));
      await user.type("Escape");
      await held.end();
      assert.deepEqual([await board.record(), await user.isShown("#board")], ["", true]);
    });

    test("a tap enlarges the goal, and another shrinks it", async () => {
      const width = () => user.page.$eval("#goals svg", (svg) => svg.getBoundingClientRect().width);
      await board.open("own/rings");
      const small = await width();
      await user.press("#goals");
      assert.ok((await width()) > 1.2 * small);
      await user.press("#goals");
      assert.equal(await width(), small);
    });

    test("a drag stops where its moves would end the puzzle", async () => {
      await board.open("own/near");
      const held = await board.hold(await board.at(2));
      await held.move(await board.at(5));
      assert.equal(await user.message(), "Let go to make R R.");
      await held.end();
      assert.match(await user.message(), /^Solved in 2/);
    });

    test("a flick off the edge slides its row, and a drag may come back and take the column", async () => {
      await board.open("loopover/farthest");
      assert.equal(await board.made(2, shifted(await board.at(2), 30, 0)), "R1");
      assert.equal(await board.made(4, 5, 4, 7), "D2");
    });

    test("a drag from a shared cell turns the ring that it follows", async () => {
      await board.open("own/rings");
      assert.equal(await board.made(5, 8, 11), "L L");
      assert.equal(await board.made(5, 8, 12), "R' R'");
      await board.open("new-rings/first");
      const moves = await board.moves();
      const shared = [...moves[0].next.keys()].filter((site) => moves.every(({ next }) => next.has(site)));
      assert.equal(shared.length, 2);
      for (const { name, next } of moves) assert.equal(await board.made(shared[0], next.get(shared[0])), name);
    });

    test("a drag along TopSpin's track slides it, and one across the turntable flips that", async () => {
      await board.open("new-topspin/first");
      const moves = await board.moves();
      const [slide, flip] = ["R", "F"].map((name) => moves.find((move) => move.name === name));
      const inner = [...flip.next.keys()].find((site) => flip.next.get(site) === slide.next.get(site));
      assert.equal(await board.made(inner, slide.next.get(inner)), slide.name);
      const [from, to] = [await board.at(inner), await board.at(slide.next.get(inner))];
      assert.equal(await board.made(from, shifted(from, to.y - from.y, from.x - to.x)), flip.name);
      const above = shifted(partWay(from, to, 0.5), 0, -apart(from, to) / 2);
      assert.equal(await board.made(from, above, to), flip.name);
    });

    test("a pancake that is dragged by one place, or tapped, is flipped with all above it", async () => {
      await board.open("pancakes/breakfast");
      assert.equal(await board.made(4, 3), "F5");
      assert.equal(await board.made(4, 5), "F5");
      assert.equal(await board.made(2), "F3");
      assert.equal(await board.made(4, 2, 4), "");
    });

    test("of two blocks of Twiddle, a drag turns the one on its side or the one that it goes round", async () => {
      await board.open("twiddle/whirl");
      const [top, middle] = [await board.at(1), await board.at(4)];
      const aside = apart(top, middle) / 8;
      assert.equal(await board.made(shifted(top, -aside, 0), shifted(middle, -aside, 0)), "NW");
      assert.equal(await board.made(shifted(top, aside, 0), shifted(middle, aside, 0)), "NE'");
      assert.equal(await board.made(1, 4, 3), "NW NW");
    });

    test("of two rings of different sizes, a straight drag along their shared edge turns the one on its side", async () => {
      await board.open("own/flower");
      const [from, to] = [await board.at(5), await board.at(6)];
      for (const length of [0.8, 1, 1.2]) {
        const along = (share) => [from, partWay(from, to, length)].map((at) => shifted(at, 0, share * apart(from, to)));
        assert.deepEqual([await board.made(...along(0.3)), await board.made(...along(-0.3))], ["D", "L'"]);
      }
    });

    test("a sticker that is dragged off the edge of a cube's net turns its layer", async () => {
      await board.open("new-cube/first");
      assert.equal(await board.made(1, shifted(await board.at(1), 0, -30)), "R");
      assert.equal(await board.made(4, shifted(await board.at(4), -20, 0)), "U");
      assert.equal(await board.made(4, 6), "U'");
    });

    test("a handle previews its move, and makes it only if it is released there", async () => {
      await board.open("loopover/farthest");
      const handle = await user.middle("[data-move='0']");
      const held = await board.hold(handle);
      await held.move(shifted(handle, 1, 0));
      assert.equal(await board.count("[data-layer=lit] .arrow"), 3);
      await held.move(await board.at(4));
      assert.equal(await board.count("#board .lit"), 0);
      await held.end();
      assert.equal(await board.record(), "");
      assert.equal(await board.made(handle), (await board.moves())[0].name);
    });

    test("a piece is carried to its square", async () => {
      await board.open("own/hops");
      const [from, to] = [await board.at("a1"), await board.at("c3")];
      const held = await board.hold(from);
      await held.move(partWay(from, to, 0.8));
      assert.ok((await board.count("circle.open")) > 0);
      await held.end();
      assert.equal(await board.record(), "a1xc3");
    });

    test("Romania opens readable, stays where it is panned to, and is hit by a tap", async () => {
      await board.open("romania/romania");
      const name = await user.page.$eval(
        "[data-site] text",
        (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
      );
      assert.ok(name >= 11, `names are ${name} pixels high`);
      assert.ok((await board.isOnView("Arad")) && !(await board.isOnView("Bucharest")));
      const [before, middle] = [await board.at("Sibiu"), await user.middle("#board")];
      for (const swipe of [1, 2]) {
        await user.drag(middle, shifted(middle, -40, 0));
        assert.ok(apart(await board.at("Sibiu"), shifted(before, -40 * swipe, 0)) < 2);
      }
      for (const town of ["Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"]) {
        assert.ok(await board.isOnView(town), town);
        await user.play(town);
      }
      assert.match(await user.message(), /^Solved at cost 418/);
    });

    test(`a map is zoomed by ${pointer === "touch" ? "a pinch" : "the wheel"}, and one tap shows all of it`, async () => {
      await board.open("romania/romania");
      const road = async () => apart(await board.at("Arad"), await board.at("Sibiu"));
      const [before, middle] = [await road(), await user.middle("#board")];
      if (pointer === "touch") {
        const fingers = [await board.hold(shifted(middle, -30, 0)), await board.hold(shifted(middle, 30, 0))];
        await fingers[1].move(shifted(middle, 90, 0));
        for (const finger of fingers) await finger.end();
      } else {
        const box = await board.viewBox();
        await user.page.mouse.move(middle.x, middle.y);
        await user.page.mouse.wheel({ deltaY: -300 });
        await user.page.waitForSelector(`#board svg:not([viewBox="${box}"])`);
      }
      assert.ok((await road()) > 1.5 * before);
      assert.deepEqual([await board.record(), await user.text("#zoom")], ["Arad", "Show all"]);
      await user.press("#zoom");
      for (const town of ["Arad", "Eforie", "Oradea", "Giurgiu"]) assert.ok(await board.isOnView(town), town);
    });

    test("on a board that is shown in part, a drag of the walker or a tile moves it and any other pans", async () => {
      await board.open("own/maze");
      await user.play(["r30c30", "r30c32"]);
      assert.match(await board.record(), /r30c32$/);
      const [before, from] = [await board.at("r30c32"), await board.at("r33c28")];
      await user.drag(from, shifted(from, 0, -50));
      assert.ok(apart(await board.at("r30c32"), shifted(before, 0, -50)) < 2);
      assert.match(await board.record(), /r30c32$/);
      await board.open("own/long");
      assert.equal(await board.made(19, 21), "R R");
      assert.ok(!(await board.isOnView(0)));
    });

    test("a finished sequence shows the strands lined up under the answer", async () => {
      const rows = () =>
        user.page.$$eval("#board [data-layer=alignment] > g", (tiles) => {
          const places = tiles.map((tile) => [tile.transform.baseVal[0].matrix, tile.textContent]);
          const [columns, rows] = ["e", "f"].map((axis) =>
            [...new Set(places.map(([at]) => at[axis]))].sort((a, b) => a - b),
          );
          return rows.map((y) =>
            columns.map((x) => places.find(([at]) => at.e === x && at.f === y)?.[1] ?? "-").join(""),
          );
        });
      await board.open("own/word");
      await user.play(2, 0);
      assert.deepEqual([await rows(), await board.count("#goals text")], [[], 5]);
      await user.play(0);
      assert.deepEqual(await rows(), ["BAB", "-AB", "BA-"]);
      await user.type("!", "End");
      assert.equal((await rows()).length, 3);
      await user.type("ArrowLeft");
      assert.deepEqual(await rows(), []);
    });
  });

  test("the mouse previews the handle that it is over", async () => {
    await board.open("loopover/farthest");
    await user.page.hover("[data-move='0']");
    await user.page.waitForSelector("[data-move='0'].lit");
    await user.page.hover("#message");
    await user.page.waitForSelector("#board .lit", { hidden: true });
  });

  test("a hint is shown on every kind of board", async () => {
    for (const [link, selector, count] of [
      ["loopover/nudge", "[data-layer=hinted] .arrow, [data-move].hinted", 4],
      ["own/hops", "[data-layer=hinted] .arrow", 1],
      ["own/maze", "[data-layer=hinted] .arrow", 1],
      ["romania/romania", "[data-ways].hinted, [data-site].hinted", 2],
      ["own/word", "[data-layer=hinted] rect", 1],
    ]) {
      await board.open(link);
      await user.type("?");
      await user.message();
      assert.equal(await board.count(selector), count, link);
    }
  });

  test("with reduced motion, tiles arrive at once", async () => {
    await board.open("own/strip");
    const places = await user.page.evaluate(() => {
      const [moved, next] = [2, 3].map((site) => document.querySelector(`[data-at='${site}']`));
      const wanted = next.getAttribute("transform");
      document.querySelector("#tray [value=R]").click();
      return [moved.getAttribute("transform"), wanted];
    });
    assert.equal(places[0], places[1]);
  });
});

inEachBrowser(
  address,
  (user) => {
    const board = boardOf(user);

    /**
     * Clicks buttons, and plays the animation on a clock that the test drives. Returns, for each frame, the place of
     * the item that began on `site`, and the angles of its body, its label and any piece's outline.
     */
    const film = (site, ...buttons) =>
      user.page.evaluate(
        (site, buttons) => {
          let [now, count] = [0, 0];
          const waiting = new Map();
          const real = { requestAnimationFrame, cancelAnimationFrame };
          performance.now = () => now;
          window.requestAnimationFrame = (callback) => (waiting.set(--count, callback), count);
          window.cancelAnimationFrame = (id) => waiting.delete(id);
          const item = document.querySelector(`[data-at='${site}']`);
          const angle = (part) => Math.abs(Math.atan2(part.getScreenCTM().b, part.getScreenCTM().a));
          for (const button of buttons) document.querySelector(button).click();
          const frames = [];
          while (waiting.size > 0) {
            const due = [...waiting.values()];
            waiting.clear();
            now += 20;
            for (const callback of due) callback();
            const { e: x, f: y } = item.getScreenCTM();
            const outline = Math.max(0, ...[...document.querySelectorAll("#board [data-piece]")].map(angle));
            frames.push({ x, y, body: angle(item.firstElementChild), label: angle(item), outline });
          }
          Object.assign(window, real);
          return frames;
        },
        site,
        buttons,
      );

    test("a tile that wraps round never crosses the board, and Undo takes it back the same way", async () => {
      await board.open("own/strip");
      const [first, end] = [await board.at(0), await board.at(7)];
      for (const [site, button, arrival] of [
        [7, "#tray [value=R]", first],
        [0, "#undo", end],
      ]) {
        const frames = await film(site, button);
        assert.ok(frames.length > 5 && frames.every(({ x }) => x <= first.x + 1 || x >= end.x - 1));
        assert.ok(apart(frames.at(-1), arrival) < 2);
      }
    });

    test("a block turns about its centre with its outlines, and its labels stay upright", async () => {
      await board.open("new-oriented-twiddle/first");
      const [{ name, sends }] = await board.moves();
      const corners = [];
      for (const [site] of sends) corners.push(await board.at(site));
      const mean = (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
      const centre = { x: mean("x"), y: mean("y") };
      const frames = await film(sends[0][0], `#tray [value="${name}"]`);
      // The block shrinks as it turns, so that it does not cover its neighbours.
      const shares = frames.map((frame) => apart(frame, centre) / apart(corners[0], centre));
      assert.ok(shares.every((share) => share > 0.65 && share < 1.05));
      assert.ok(frames.every(({ label }) => label === 0));
      assert.ok(frames.some(({ body, outline }) => body > 0.5 && Math.abs(body - outline) < 0.01));
    });

    test("quick moves all count, and their tiles pass every cell on the way", async () => {
      await board.open("own/strip");
      const frames = await film(2, ...Array(4).fill("#tray [value=R]"));
      assert.equal(await board.record(), "R R R R");
      assert.ok(frames.every(({ x }, index) => index === 0 || x >= frames[index - 1].x));
      assert.ok(frames[0].x < (await board.at(3)).x && apart(frames.at(-1), await board.at(6)) < 2);
    });

    test("a step of the solution hops along its path", async () => {
      await board.open("own/hops");
      const site = await user.page.$eval("[data-look='1']", (piece) => piece.dataset.at);
      const [frames, between] = [await film(site, "#reveal", "#hint"), await board.at("c3")];
      assert.ok(frames.some((frame) => apart(frame, between) < 20));
      assert.ok(apart(frames.at(-1), await board.at("e5")) < 2);
    });
  },
  { animates: true },
);
