// The buttons below the board: the tray, which lists the moves or the solution's steps, and four fixed controls.

import { byId, dim, element, setText } from "./dom.js";
import { ONE } from "./games.js";
import { costInDigits, numbered } from "./wording.js";
/** @import { Player } from "./player.js" */

/** @type {{ key: string, arrow: string, name: string, way: Point }[]} */
export const DIRECTIONS = [
  { key: "ArrowLeft", arrow: "←", name: "left", way: [-1, 0] },
  { key: "ArrowUp", arrow: "↑", name: "up", way: [0, -1] },
  { key: "ArrowDown", arrow: "↓", name: "down", way: [0, 1] },
  { key: "ArrowRight", arrow: "→", name: "right", way: [1, 0] },
];

/**
 * @param {Player} player
 * @param {boolean} isWaiting Whether a reply of the defence is still to be shown.
 * @param {Move} [hinted]
 */
export function drawTray(player, isWaiting, hinted) {
  const [tray, { game, attempt, revealed }] = [byId("tray"), player];
  const isFixed = game.hasFixedMoves || game.hasDirections;
  const trayKey =
    revealed >= 0 ? "steps" : isFixed ? "fixed" : `${String(attempt.position.state)} ${String(isWaiting)}`;
  if (trayKey !== player.trayKey) {
    const hadFocus = document.hasFocus() && tray.contains(document.activeElement);
    tray.replaceChildren();
    for (const button of revealed >= 0 ? stepButtons(player) : moveButtons(player, isWaiting)) tray.append(button);
    if (player.trayKey === "") sizeTray(player);
    if (hadFocus) (tray.querySelector("button") ?? tray).focus({ preventScroll: true });
    player.trayKey = trayKey;
  }
  [...tray.children].forEach((button, index) => {
    const way = revealed < 0 && game.hasDirections ? DIRECTIONS[index]?.way : undefined;
    const name = way ? player.toward(way)?.name : button.getAttribute("value");
    const isCurrent = revealed >= 0 && index + 1 === revealed + Number(game.retraces);
    dim(button, revealed < 0 && !attempt.moves.some((move) => move.name === name));
    button.classList.toggle("hinted", hinted !== undefined && name === hinted.name);
    button.setAttribute("aria-current", String(isCurrent));
    if (isCurrent || (hinted && name === hinted.name)) button.scrollIntoView({ block: "nearest" });
  });
}

/**
 * Fixes the tray's height once for each puzzle, so that no button moves under a finger.
 * @param {Player} player
 */
function sizeTray(player) {
  const tray = byId("tray");
  tray.style.height = "";
  if (player.game.hasFixedMoves || player.game.hasDirections) tray.style.height = "auto";
  tray.style.height = `${String(tray.offsetHeight)}px`;
}

/** @param {Player} player */
function stepButtons(player) {
  return numbered(player.puzzle, player.puzzle.record.steps).map((text, index) => {
    return element("button", { onclick: () => player.reveal(index + 1 - Number(player.game.retraces)) }, text);
  });
}

/**
 * @param {Player} player
 * @param {boolean} isWaiting Whether a reply of the defence is still to be shown.
 */
function moveButtons(player, isWaiting) {
  const { game, attempt } = player;
  if (game.hasDirections) {
    return DIRECTIONS.map(({ arrow, name, way }) =>
      element("button", { ariaLabel: name, onclick: () => player.walk(way) }, arrow),
    );
  }
  const moves = game.hasFixedMoves ? game.moves(game.start) : isWaiting ? [] : attempt.moves;
  return [...new Map(moves.map((move) => [move.name, move])).values()].map((move) => {
    const price = game.retraces ? [element("small", {}, ` ${costInDigits(move.cost ?? ONE)}`)] : [];
    return element("button", { value: move.name, onclick: () => player.make(move) }, move.name, ...price);
  });
}

/** @param {Player} player */
export function drawControls(player) {
  const { attempt, revealed, isPlaying } = player;
  const isFresh = attempt.own.length === 0 && player.picker.trail.length < 2;
  /** @type {[id: string, label: string, isOpen: boolean, act: () => void][]} */
  const controls =
    revealed < 0
      ? [
          ["undo", "Undo", !isFresh, () => player.takeBack(1)],
          ["restart", "Restart", !isFresh, () => player.takeBack(Infinity)],
          ["hint", "Hint", isPlaying && !attempt.state.solved, () => player.hint()],
          ["reveal", "Solution", true, () => player.reveal(0)],
        ]
      : [
          ["undo", "Back", revealed > 0, () => player.step(-1)],
          ["restart", "Start", revealed > 0, () => player.reveal(0)],
          ["hint", "Forward", revealed < player.solution.steps.length, () => player.step(1)],
          ["reveal", "Hide", true, () => player.reveal(-1)],
        ];
  for (const [id, label, isOpen, act] of controls) {
    setText(byId(id), label);
    dim(byId(id), !isOpen);
    byId(id).onclick = act;
  }
}
