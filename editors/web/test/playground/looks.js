// Accessibility, and the layout on each size of screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./harness.js";
import { TURN, WHEELS } from "./samples.js";

const text = `# A comment.\n${TURN.replace(/}\n$/, '    title "Turn"\n    expect cost 3\n}\n')}`;

export function looks(world) {
  for (const theme of ["light", "dark"]) {
    test(`axe-core finds no fault in the ${theme} theme`, async () => {
      const tab = await world.visit({ "turn.puz": text, "wheels.puz": WHEELS }, text.indexOf("cost 3"));
      const check = async (selector) => {
        await tab.page.waitForSelector(selector);
        assert.deepEqual(await tab.accessibilityFaults(), [], selector);
        await tab.press("Escape");
      };
      await tab.click("#open-settings");
      await tab.click(`[name=theme][value=${theme}]`);
      await check("#settings[open]");
      const isDark = async () => (await tab.panel()).evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
      await eventually(isDark, theme === "dark");

      await tab.shows("#problems", "1 error");
      await tab.choose("#edit", "Explain");
      await check(".explanation");
      await tab.click("#edit");
      await check("#menu:popover-open");
      await tab.click("#open-gallery");
      await check("#collections .card");
      await tab.click("#open-help");
      await check("#help[open]");
      await tab.click("#open-share");
      await check("#share[open]");
      await tab.choose("#tools", "Generate");
      await check("#task[open]");
      await tab.choose("#tools", "Survey");
      await check("#task table");
    });
  }

  test("the keyboard alone reaches the menus, the text and the picture", async () => {
    const tab = await world.visit({ "turn.puz": TURN, "wheels.puz": WHEELS });
    const focused = () => tab.page.evaluate(() => document.activeElement.id || document.activeElement.role);
    await tab.page.focus("#open-gallery");
    await tab.press("Tab", "Tab", "Enter", "ArrowUp", "Enter");
    await tab.shows("#task tbody th", /Breadth-first/);
    await tab.press("Escape");
    assert.equal(await focused(), "tools");
    const stops = [];
    while (stops.length < 20 && stops.at(-1) !== "picture") {
      await tab.press("Tab");
      stops.push(await focused());
    }
    assert.deepEqual(
      stops.filter((stop) => ["edit", "textbox", "picture"].includes(stop)),
      ["edit", "textbox", "picture"],
    );
  });

  test("a tablet shows the text and the picture, and a phone each in turn", async () => {
    const tab = await world.visit();
    const inView = () =>
      tab.page.$$eval("#editor, #picture, #open-share, #edit", (all) =>
        all
          .filter((found) => {
            const { right, bottom, height } = found.getBoundingClientRect();
            const fits = right <= innerWidth + 1 && bottom <= innerHeight + 1;
            return (
              fits && found.checkVisibility({ visibilityProperty: true }) && (found.matches("button") || height > 300)
            );
          })
          .map(({ id }) => id),
      );
    await tab.page.setViewport({ width: 820, height: 1180 });
    await eventually(inView, ["open-share", "edit", "editor", "picture"]);
    await tab.page.setViewport({ width: 360, height: 700 });
    await eventually(inView, ["open-share", "edit", "editor"]);
    assert.deepEqual(await tab.accessibilityFaults(), []);
    await tab.shows(".answer", /cost 2/);
    assert.equal(await tab.page.$eval(".cm-scroller", (text) => text.scrollWidth - text.clientWidth), 0);
    await tab.click("#pane-switch button", "Picture");
    await eventually(inView, ["open-share", "picture"]);
  });
}
