// The tray below the board, which has a button for each move, or for each step of the solution.

import { byId, dim, element } from "./dom.js";
import { ONE } from "./games.js";
import { markOverflow } from "./overflow.js";
import { say } from "./phrases.js";
import { onPress } from "./taps.js";
import { costInDigits, directionsOf, numbered } from "./wording.js";
/** @import { Player } from "./player.js" */

/** The tray has at least two rows if the solution has more steps than this. */
const STEPS_IN_ONE_ROW = 8;

/** @param {Player} player */
export function drawTray(player) {
  const [tray, { game, attempt, revealed, isWaiting }] = [byId("tray"), player];
  const isFixed = game.hasFixedMoves || game.hasDirections;
  const trayKey =
    revealed >= 0 ? "steps" : isFixed ? "fixed" : `${String(attempt.position.state)} ${String(isWaiting)}`;
  if (trayKey !== player.trayKey) {
    const hadFocus = document.hasFocus() && tray.contains(document.activeElement);
    tray.replaceChildren();
    for (const button of revealed >= 0 ? stepButtons(player) : moveButtons(player)) tray.append(button);
    tray.scrollTo(0, 0);
    const mayBeLong = player.isInDoubt || player.puzzle.record.steps.length > STEPS_IN_ONE_ROW;
    tray.setAttribute("aria-label", say("play-spoken-moves"));
    if (player.trayKey === "") sizeTray(tray, isFixed, mayBeLong);
    markOverflow(tray);
    if (hadFocus) (tray.querySelector("button") ?? tray).focus({ preventScroll: true });
    player.board?.preview(undefined);
    player.trayKey = trayKey;
  }
  const { hintedMove } = player.help;
  const hinted = hintedMove && (attempt.powers.presses().get(hintedMove)?.button ?? hintedMove);
  const legal = new Set(player.isPlaying ? attempt.moves.map(({ name }) => name) : []);
  tray.querySelectorAll("button").forEach((button, index) => {
    const way = revealed < 0 ? directionsOf(player)[index]?.way : undefined;
    const name = way ? player.toward(way)?.name : button.value;
    const isCurrent = revealed >= 0 && index + 1 === revealed + Number(game.retraces);
    const isHinted = hinted !== undefined && name === hinted.name;
    dim(button, revealed < 0 && (name === undefined || !legal.has(name)));
    button.classList.toggle("hinted", isHinted);
    button.setAttribute("aria-current", String(isCurrent));
    if (isCurrent || isHinted) button.scrollIntoView({ block: "nearest" });
  });
}

/**
 * Fixes the tray's height once for each puzzle, so that no button moves under a finger.
 * @param {HTMLElement} tray
 * @param {boolean} isFixed Whether the buttons for moves are always the same, so that the tray can fit them.
 * @param {boolean} isLong Whether the solution may need more than one row.
 */
function sizeTray(tray, isFixed, isLong) {
  tray.dataset.more = "";
  tray.classList.toggle("long", isLong);
  tray.style.height = isFixed ? "auto" : "";
  tray.style.height = `${String(tray.offsetHeight)}px`;
}

/** @param {Player} player */
function stepButtons(player) {
  return numbered(player.puzzle, player.puzzle.record.steps).map((text, index) => {
    return element("button", { onclick: () => player.reveal(index + 1 - Number(player.game.retraces)) }, text);
  });
}

/** @param {Player} player */
function moveButtons(player) {
  const { game, attempt } = player;
  if (game.hasDirections) {
    return directionsOf(player).map(({ arrow, entry, way }) => {
      return wireButton(player, element("button", { "aria-label": say(entry) }, arrow), () => player.toward(way));
    });
  }
  const buttonOf = (/** @type {Move} */ move) => {
    const isBack = game.retraces && attempt.countAt(game.after(attempt.position, move).state) >= 0;
    const price = game.retraces
      ? [element("small", {}, " ", isBack ? say("play-way-back") : costInDigits(move.cost ?? ONE))]
      : [];
    return wireButton(player, element("button", { value: move.name }, move.name, ...price), () => move);
  };
  if (game.hasFixedMoves) {
    return attempt.powers.pairs().map((pair) => element("span", { className: "pair" }, ...pair.map(buttonOf)));
  }
  return player.isWaiting ? [] : [...new Map(attempt.moves.map((move) => [move.name, move])).values()].map(buttonOf);
}

/**
 * Lets a button make its move when it is pressed, and preview it under the mouse or with the keyboard's focus.
 * @param {Player} player
 * @param {HTMLButtonElement} button
 * @param {() => Move | undefined} moveOf
 */
function wireButton(player, button, moveOf) {
  const show = () => player.board?.preview(button.getAttribute("aria-disabled") === "true" ? undefined : moveOf());
  const hide = () => player.board?.preview(undefined);
  const make = () => {
    const move = moveOf();
    // A tap gives the button the focus, and nothing would take the preview away again.
    hide();
    if (move) player.make(move);
  };
  // The verdict on a move that has ended play matters more than this notice.
  onPress(button, make, () => player.attempt.moves.length > 0 && player.draw(say("play-double-tap")));
  return Object.assign(button, { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide });
}
