// Plays and steps through the puzzles of a page. It knows no rules: the solver lists every move.

/**
 * @typedef {[row: number, column: number]} Place
 * @typedef {{ name: string, sends: [Place, Place][], next: number }} Move
 * @typedef {{ moves: Move[], solved: boolean }} State
 * @typedef {object} Game
 * @property {State[]} states
 * @property {[Place, string][][]} patterns
 * @property {[Place, string][]} tiles
 * @property {[x: number, y: number]} origin
 * @property {[x: number, y: number]} pitch
 * @typedef {{ steps: string[], best: number | null, game: Game | null }} Data
 */

/**
 * @template T
 * @param {T | null | undefined} value
 */
function sure(value) {
  if (value === null || value === undefined) throw new Error("the page is incomplete");
  return value;
}

/**
 * @param {Element} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * A disabled button would lose the keyboard's focus, so this only looks it.
 * @param {Element | null} button
 * @param {boolean} dimmed
 */
function dim(button, dimmed) {
  button?.setAttribute("aria-disabled", String(dimmed));
}

/** The items of a picture, moved about by a game's moves. */
class Board {
  /**
   * @param {Element} picture
   * @param {Game} game
   */
  constructor(picture, game) {
    this.game = game;
    const tiles = new Map(game.tiles.map(([place, tile]) => [String(place), tile]));
    this.items = all(picture, "[data-at]").map((element) => {
      const home = sure(element.dataset.at);
      return { element, home, at: home, tile: tiles.get(home) };
    });
    this.state = sure(game.states[0]);
  }

  /** @param {number[]} place */
  centre([row = 0, column = 0]) {
    const { origin, pitch } = this.game;
    return { x: origin[0] + column * pitch[0], y: origin[1] + row * pitch[1] };
  }

  /** @param {string[]} names The moves from the start. */
  show(names) {
    for (const item of this.items) item.at = item.home;
    this.state = sure(this.game.states[0]);
    for (const name of names) {
      const move = sure(this.state.moves.find((other) => other.name === name));
      const sends = new Map(move.sends.map(([from, to]) => [String(from), String(to)]));
      for (const item of this.items) item.at = sends.get(item.at) ?? item.at;
      this.state = sure(this.game.states[move.next]);
    }
    for (const { element, at } of this.items) {
      const { x, y } = this.centre(at.split(",").map(Number));
      element.style.transform = `translate(${String(x)}px, ${String(y)}px)`;
    }
  }

  isSolved() {
    const tiles = new Map(this.items.map((item) => [item.at, item.tile]));
    const holds = (/** @type {[Place, string]} */ [place, tile]) => tiles.get(String(place)) === tile;
    return this.state.solved || this.game.patterns.some((pattern) => pattern.every(holds));
  }
}

/** The reader's own attempt. */
class Attempt {
  /**
   * @param {HTMLElement} article
   * @param {Game} game
   * @param {number | null} best
   */
  constructor(article, game, best) {
    this.picture = sure(article.querySelector(".board svg"));
    this.panel = sure(all(article, ".play")[0]);
    this.tray = sure(this.panel.querySelector(".moves"));
    this.board = new Board(this.picture, game);
    this.best = best;
    /** @type {string[]} */
    this.made = [];
    this.hasFixedMoves = this.tray.children.length > 0;

    all(this.tray, "button").forEach((button, index) => {
      this.offer(button, sure(this.board.state.moves[index]).name);
    });
    for (const arrow of all(this.picture, "[data-move]")) {
      this.offer(arrow, sure(this.board.state.moves[Number(arrow.dataset.move)]).name);
    }
    this.panel.querySelector(".undo")?.addEventListener("click", () => this.keep(this.made.length - 1));
    this.panel.querySelector(".restart")?.addEventListener("click", () => this.keep(0));
  }

  /**
   * @param {Element} control
   * @param {string} name
   */
  offer(control, name) {
    control.addEventListener("click", () => this.make(name));
  }

  /** @param {string} name */
  make(name) {
    if (this.panel.hidden || this.board.isSolved()) return;
    this.made.push(name);
    this.draw();
  }

  /** @param {number} count */
  keep(count) {
    this.made.length = Math.max(0, count);
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  press({ key, ctrlKey, metaKey, altKey }) {
    const names = ctrlKey || metaKey || altKey ? [] : this.board.state.moves.map((move) => move.name);
    const name = [key, key.toUpperCase()].find((typed) => typed.length === 1 && names.includes(typed));
    if (name) this.make(name);
    else if (key === "Backspace" || (key === "z" && (ctrlKey || metaKey))) this.keep(this.made.length - 1);
    else return false;
    return true;
  }

  /** @param {string[]} names Moves that are not the reader's. */
  lend(names) {
    this.panel.hidden = true;
    this.board.show(names);
    this.markTargets([]);
  }

  draw() {
    this.panel.hidden = false;
    this.board.show(this.made);
    const solved = this.board.isSolved();
    const open = solved ? [] : this.board.state.moves;
    if (!this.hasFixedMoves) {
      this.listMoves(open);
      this.markTargets(open);
    }
    for (const button of all(this.tray, "button")) dim(button, solved);
    for (const button of all(this.panel, ".undo, .restart")) dim(button, this.made.length === 0);
    this.panel.classList.toggle("solved", solved);
    sure(this.panel.querySelector(".score")).textContent = this.score(solved, open.length === 0);
  }

  /**
   * @param {boolean} solved
   * @param {boolean} stuck
   */
  score(solved, stuck) {
    const made = `${String(this.made.length)} ${this.made.length === 1 ? "move" : "moves"}`;
    const best = this.best === null ? "" : ` Best possible: ${String(this.best)}.`;
    if (!solved) return `${made} made${stuck ? ", and there is no way on" : ""}.${best}`;
    return this.made.length === this.best ? `Solved in ${made}, the best possible!` : `Solved in ${made}.${best}`;
  }

  /** @param {Move[]} moves */
  listMoves(moves) {
    const hadFocus = this.tray.contains(document.activeElement);
    const buttons = moves.map(({ name }) => {
      const button = document.createElement("button");
      button.textContent = name;
      this.offer(button, name);
      return button;
    });
    this.tray.replaceChildren(...buttons);
    if (hadFocus) (buttons[0] ?? all(this.panel, ".undo")[0])?.focus({ preventScroll: true });
  }

  /**
   * Puts a dot to tap wherever a move can end. Of several that end there, it makes the first.
   * @param {Move[]} moves
   */
  markTargets(moves) {
    for (const dot of all(this.picture, ".target")) dot.remove();
    const end = (/** @type {Move} */ move) => sure(move.sends[0])[1];
    for (const move of moves) {
      const first = moves.find((other) => String(end(other)) === String(end(move)));
      if (first !== move) continue;
      const dot = document.createElementNS(this.picture.namespaceURI, "circle");
      const { x, y } = this.board.centre(end(move));
      for (const [name, value] of Object.entries({ class: "target", cx: x, cy: y, r: 8 })) {
        dot.setAttribute(name, String(value));
      }
      this.offer(dot, move.name);
      this.picture.append(dot);
    }
  }
}

/** One puzzle of the page: its attempt while the solution is closed, and else a step of that. */
class Puzzle {
  /** @param {HTMLElement} article */
  constructor(article) {
    /** @type {unknown} */
    const parsed = JSON.parse(sure(article.querySelector("script")).text);
    const { steps, best, game } = /** @type {Data} */ (parsed);
    this.article = article;
    this.steps = steps;
    this.attempt = game && new Attempt(article, game, best);
    this.solution = sure(article.querySelector("details"));

    this.done = 0;
    this.solution.addEventListener("toggle", () => this.go(0));
    article.querySelector(".previous")?.addEventListener("click", () => this.go(this.done - 1));
    article.querySelector(".next")?.addEventListener("click", () => this.go(this.done + 1));
    all(article, ".steps button").forEach((button, index) => {
      button.addEventListener("click", () => this.go(index + 1));
    });
    article.addEventListener("keydown", (event) => {
      if (this.solution.open ? this.press(event) : this.attempt?.press(event)) event.preventDefault();
    });
    this.go(0);
  }

  /** @param {KeyboardEvent} event */
  press({ key, ctrlKey, metaKey, altKey }) {
    /** @type {Record<string, number>} */
    const places = { ArrowLeft: this.done - 1, ArrowRight: this.done + 1, Home: 0, End: this.steps.length };
    const place = ctrlKey || metaKey || altKey ? undefined : places[key];
    if (place !== undefined) this.go(place);
    return place !== undefined;
  }

  /** @param {number} place How many steps of the solution to show. */
  go(place) {
    const { article, steps } = this;
    const done = (this.done = Math.max(0, Math.min(place, steps.length)));
    if (this.solution.open) this.attempt?.lend(steps.slice(0, done));
    else this.attempt?.draw();
    for (const layer of all(article, "[data-from]")) {
      const shown = Number(layer.dataset.from) <= done && done < Number(layer.dataset.until ?? Infinity);
      layer.setAttribute("display", shown ? "inline" : "none");
    }
    all(article, ".steps button").forEach((button, index) => {
      button.ariaCurrent = index + 1 === done ? "step" : null;
    });
    dim(article.querySelector(".previous"), done === 0);
    dim(article.querySelector(".next"), done === steps.length);
    article.querySelector(".place")?.replaceChildren(`step ${String(done)} of ${String(steps.length)}`);
  }
}

for (const article of all(document.body, "article")) new Puzzle(article);
