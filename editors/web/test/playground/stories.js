// Whole pieces of work, from a first visit to something that can be sent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, Site } from "./harness.js";

export function stories(world) {
  test("a first visit opens on a solved example, which can be played", async () => {
    const tab = await world.visit();
    await tab.shows("#tabs button", ["rotation-game.puz"]);
    await tab.shows(".answer", /^cost 2.*A C/);
    await tab.panelShows("#title", "Two pulls");
    await tab.cursorAfter("Three bands");
    await tab.panelShows("#title", "Three bands");
    await tab.panelShows("#state", "Proved");
    for (const move of "DDHH") await tab.clickInPanel("#tray button", move);
    await tab.clickInPanel("#write[aria-disabled=false]");
    await tab.hasText(/expect tile 2\n {4}expect solution D D H H\n/);
  });

  test("a composer asks what each move comes to, and plays one with a click", async () => {
    const tab = await world.visit();
    await tab.click("#open-gallery");
    await tab.click(".card", "Column");
    await tab.clickInPanel("#analyse-mode");
    await tab.panelShows("#moves", /^c5-b6White wins in 3/);
    await tab.clickInPanel("#moves button");
    await tab.panelShows("#situation", /^Black to play/);
    await tab.panelShows("#moves", /a7:c5White wins in 2.*d4:f2White wins in 2/);
    await tab.clickInPanel("#step-back");
    await tab.panelShows("#situation", /^White to play/);
  });

  test("a composer sets up a problem by clicking, learns that it is cooked, mends it and sends a link", async () => {
    const tab = await world.visit();
    // A slow machine must not give up on the search for cooks.
    await tab.click("#open-settings");
    await tab.fill("#timeout", "600\n");
    await tab.click("#open-gallery");
    await tab.click(".card", "Draughts problem");
    const place = async (piece, squares) => {
      await tab.clickInPanel(`#palette label[title="${piece}"]`);
      for (const square of squares) await tab.clickInPanel(`#sites [aria-label^="${square}:"]`);
    };
    await place("White man", [15, 27, 30, 32]);
    await place("Black man", [7, 19]);
    await tab.panelShows("#problems", /is cooked/);
    await tab.shows("#problems", "1 error");

    await place("Empty", [30]);
    await tab.panelShows("#answer", /cost 3.*32-28/);
    await tab.panelShows("#state", "Proved");
    await tab.shows("#problems", "No errors");
    const mended = await tab.text();
    assert.match(mended, /^# Click the board/);
    await tab.click("#undo");
    await tab.panelShows("#problems", /is cooked/);
    await tab.click("#redo");

    await tab.click("#open-share");
    await tab.page.waitForSelector("#share[open]");
    const link = new URL(await tab.page.$eval("#link", ({ value }) => value));
    assert.equal(link.origin + link.pathname, world.site.address);
    // Another origin has none of the composer's storage.
    const friend = await world.tab(await new Site().start());
    await friend.go(link.hash);
    await friend.shows("#tabs button", ["problem.puz"]);
    await friend.hasText(mended);
    await friend.panelShows("#answer", /cost 3.*32-28/);
  });

  test("a designer paints a car into a Rush Hour board, and sees what it then costs", async () => {
    const tab = await world.visit();
    await tab.click("#open-gallery");
    await tab.click(".card", "Rush hour");
    await tab.panelShows("#answer", /cost 16/);
    await tab.clickInPanel("#edit-mode");
    await tab.clickInPanel('#palette label[title="New piece M"]');
    for (const square of ["r1c6", "r2c6"]) await tab.clickInPanel(`#sites [aria-label^="${square}:"]`);
    await tab.hasText(/B B \. C \. M\n +D E E C \. M/);
    await tab.panelShows("#answer", /cost 19/);

    // The car goes by one square, onto a square that it already has.
    await tab.clickInPanel('#palette label[title="Move"]');
    for (const square of ["r1c1", "r1c2"]) await tab.clickInPanel(`#sites [aria-label^="${square}:"]`);
    await tab.hasText(/\. B B C \. M/);
  });

  test("a designer makes ten levels on a board of their own, and downloads them as a page", async () => {
    const tab = await world.visit();
    await tab.click("#open-gallery");
    await tab.click(".card", "Empty file");
    await tab.shows("#tabs [aria-current]", "untitled.puz");
    await tab.insert(`layout wheels {
    cells { a b c; d e f }
    move L/L' (a b e d)
    move R/R' (b c f e)
    goal { 1 2 3; 4 5 6 }
}
rotation turn {
    layout wheels
    scramble L R
}`);
    await tab.shows(".answer", /cost 2/);
    await tab.choose("#tools", "Generate");
    await tab.fill("#cost", "3..5");
    await tab.click("#task-start");
    await tab.shows("#tabs [aria-current]", "turn-levels.puz");
    const costs = [...(await tab.text()).matchAll(/expect cost (\d+)/g)].map(([, cost]) => cost);
    assert.equal(costs.length, 10);
    assert.deepEqual([...new Set(costs)], ["3", "4", "5"]);

    const { name, text } = await tab.download(() => tab.choose("#download", "Page"));
    assert.equal(name, "turn-levels.html");
    const player = await world.tab();
    await player.page.setContent(text);
    await eventually(async () => (await player.texts("#files li")).length, 10);
  });

  test("a puzzle that is typed key by key ends up whole, and ready to be played", async () => {
    const tab = await world.visit();
    await tab.click("#new-file");
    await tab.click(".card", "Empty file");
    await tab.shows("#tabs [aria-current]", "untitled.puz");
    await tab.type("rotation typed {\n}");
    await tab.panelShows("#modes [aria-pressed=true]", "Edit");
    await tab.cursorAfter("{");
    await tab.insert(" board { 111132323132231222312133 }");
    await tab.shows("#problems", "No errors");
    await tab.panelShows("#modes [aria-pressed=true]", "Play");
  });

  test("a second problem joins the file, and a stale answer is mended without leaving its first line", async () => {
    const tab = await world.visit({ "a.puz": "sequence pair {\n    strands { AB BA }\n    expect cost 9\n}\n" }, 15);
    await tab.click("#actions button", "Update");
    await tab.hasText(/expect cost 3/);
    await tab.choose("#file", "Add a draughts problem");
    await tab.panelShows("#title", "problem-2");
    await tab.panelShows("#state", "Empty board");
  });

  test("a maze can be painted", async () => {
    const tab = await world.visit();
    await tab.click("#new-file");
    await tab.click(".card", "Maze");
    await tab.panelShows("#answer", /cost 11/);
    await tab.clickInPanel("#edit-mode");
    await tab.clickInPanel('#palette label[title="Wall"]');
    for (const square of ["r1c2", "r2c1"]) await tab.clickInPanel(`#sites [aria-label^="${square}:"]`);
    await tab.hasText(/S X \. .*\n +X \. /);
    await tab.shows(".answer", /unsolvable/);
  });
}
