// The parts of the published page that the panel is built from.

export { byId, dim, element, required, setText } from "../../../../src/picture/page/script/dom.js";
export { Input } from "../../../../src/picture/page/script/input.js";
export { usePhrases } from "../../../../src/picture/page/script/phrases.js";
export { Player } from "../../../../src/picture/page/script/player.js";
export { siteAtPoint } from "../../../../src/picture/page/script/points.js";
export { filesOf } from "../../../../src/picture/page/script/puzzles.js";
export { default as playerMarkup } from "../../../../src/picture/page/player.html";
