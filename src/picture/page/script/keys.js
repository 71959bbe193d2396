// Turns keys into moves and presses of buttons.

import { byId } from "./dom.js";
import { Slides } from "./games.js";
import { DIRECTIONS } from "./wording.js";
/** @import { Player } from "./player.js" */

/** The keys that press the player's buttons, each with the id of its button. */
const SHORTCUTS = { Backspace: "undo", Delete: "restart", "?": "hint", "!": "reveal" };
/** The keys that go through the solution, each with its number of steps. */
const STEP_KEYS = new Map(Object.entries({ ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }));
/** These keys are pressed on the way to a character, so they do not finish a name. */
const MODIFIER_KEYS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "Dead"];

/**
 * Handles a key, and returns whether it did anything. A key that is part of a move's name has no other meaning.
 * @param {Player} player
 * @param {KeyboardEvent} event
 * @param {Record<string, string>} moreShortcuts
 */
export function pressKey(player, { key, ctrlKey, metaKey, altKey }, moreShortcuts) {
  // Ctrl with Alt is not a shortcut: it is AltGr, which many keyboards need for a bracket.
  if (metaKey || ctrlKey !== altKey) return key === "z" && !altKey && (byId("undo").click(), true);
  if (MODIFIER_KEYS.includes(key)) return false;
  if (player.isPlaying && typeName(player, key)) return true;
  const [steps, direction] = [STEP_KEYS.get(key), DIRECTIONS.find((other) => other.key === key)];
  const button = /** @type {Record<string, string>} */ ({ ...SHORTCUTS, ...moreShortcuts })[key];
  if (player.revealed >= 0 && steps) player.step(steps);
  else if (direction && (player.game.hasDirections || player.game instanceof Slides)) player.walk(direction.way);
  else if (button && !byId(button).hidden) byId(button).click();
  else return false;
  return true;
}

/**
 * Lets a key continue, finish or drop the name of a move. Returns whether that is all that the key does.
 * @param {Player} player
 * @param {string} key
 */
function typeName(player, key) {
  const { typist } = player;
  const hadText = typist.text !== "";
  const isPartOfName = [...key].length === 1 && typist.type(key);
  if (!isPartOfName && !hadText) return false;
  if (key === "Backspace") typist.drop();
  else if (key === "Enter") typist.text = (typist.named() ?? typist.onlyMatch())?.name ?? typist.text;
  if (!isPartOfName) typist.finish();
  player.update();
  return isPartOfName || ["Backspace", "Enter", " "].includes(key);
}
