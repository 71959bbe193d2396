// Drives the playground in Chromium and Firefox. The suites share one file, so that only one browser runs at a time.

import { editing } from "./playground/editing.js";
import { inEachBrowser } from "./playground/harness.js";
import { looks } from "./playground/looks.js";
import { saving } from "./playground/saving.js";
import { stories } from "./playground/stories.js";
import { tools } from "./playground/tools.js";

inEachBrowser((world) => {
  for (const suite of [stories, editing, saving, tools, looks]) suite(world);
});
