// Serves dist/ to this computer alone.

import { context } from "esbuild";
import { DIST } from "./paths.js";

const { port } = await (await context({})).serve({ servedir: DIST, host: "127.0.0.1" });
console.log(`The playground is at http://localhost:${port}/`);
