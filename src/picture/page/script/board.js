// Puts a puzzle's picture together, fits it to the screen, and moves its items.

/* global byId, element, sure */
/* exported canvas, Board */

/** A zoom has this scale, or squares of so many pixels. It is offered if the board is well below that. */
const ZOOMED = 0.65;
const ZOOMED_SQUARE = 28;
const LARGEST = 2;
/** The part of the stage that the goals leave. */
const BOARD_SHARE = 0.72;
const GOAL_MARGIN = 10;
const CAPTION_HEIGHT = 24;

const canvas = sure(byId("board").querySelector("svg"));

class Board {
  isZoomed = false;

  /**
   * @param {Picture} picture
   * @param {Position} start
   * @param {boolean} hasWalker
   */
  constructor(picture, start, hasWalker) {
    this.picture = picture;
    const isGraph = picture.ground.includes("data-site");
    this.walker = hasWalker && !isGraph ? `<circle class="walker" r="${String(picture.reach * 0.7)}"/>` : "";
    canvas.setAttribute("viewBox", `0 0 ${picture.size.join(" ")}`);
    const items = "<g></g>".repeat(start.items.length);
    canvas.innerHTML = `<g>${picture.ground}</g><g class="trail"></g><g class="items">${items}</g><g></g>`;
    const layer = (/** @type {number} */ place) => sure(canvas.children[place]);
    this.layers = { ground: layer(0), trail: layer(1), marks: layer(3) };
    this.items = /** @type {SVGElement[]} */ ([...layer(2).children]);
    const goals = picture.goals.map((svg, index, { length }) => {
      const caption = length > 1 ? `goal ${String(index + 1)}/${String(length)}` : "goal";
      return element("figure", { innerHTML: `<figcaption>${caption}</figcaption>${svg}` });
    });
    byId("goals").replaceChildren(...goals);
    byId("goals").hidden = goals.length === 0;
    this.place(start);
  }

  /** @param {number} site */
  centre(site) {
    return sure(this.picture.sites[site]);
  }

  /** @param {Position} position */
  place({ items }) {
    items.forEach(({ site, look }, index) => {
      const item = sure(this.items[index]);
      if (item.dataset.look !== String(look)) item.innerHTML = this.picture.looks[look - 1]?.svg ?? this.walker;
      Object.assign(item.dataset, { look, at: site });
      if (site >= 0) item.style.transform = `translate(${this.centre(site).join("px, ")}px)`;
    });
  }

  /** @param {number[][]} paths */
  trace(paths) {
    const walked = new Set(paths.map((path) => path.join("-")));
    const edges = [...this.layers.ground.querySelectorAll("[data-ways]")];
    for (const edge of edges) {
      edge.classList.toggle(
        "walked",
        sure(edge.getAttribute("data-ways"))
          .split(" ")
          .some((way) => walked.has(way)),
      );
    }
    const line = (/** @type {number[]} */ path) => `M${path.map((site) => this.centre(site).join(" ")).join("L")}`;
    const width = String(this.picture.reach * 0.4);
    this.layers.trail.innerHTML =
      edges.length > 0 ? "" : `<path d="${paths.map(line).join("")}" stroke-width="${width}"/>`;
  }

  /**
   * A graph's own nodes take the classes; elsewhere each site gets a ring or a dot.
   * @param {{ chosen: number[], open: number[], hinted: number[] }} marks
   */
  mark(marks) {
    const nodes = [...this.layers.ground.querySelectorAll("[data-site]")];
    const circles = [];
    for (const [name, sites] of Object.entries(marks)) {
      for (const node of nodes) node.classList.toggle(name, sites.includes(Number(node.getAttribute("data-site"))));
      const radius = this.picture.reach * (name === "open" ? 0.35 : 0.92);
      for (const [x, y] of nodes.length > 0 ? [] : sites.map((site) => this.centre(site))) {
        circles.push(`<circle class="${name}" cx="${String(x)}" cy="${String(y)}" r="${String(radius)}"/>`);
      }
    }
    this.layers.marks.innerHTML = circles.join("");
    if (this.isZoomed) canvas.querySelector(".chosen")?.scrollIntoView({ block: "center", inline: "center" });
  }

  /** @param {string} svg It covers the board. */
  cover(svg) {
    this.layers.marks.innerHTML = svg;
  }

  /**
   * @param {{ clientX: number, clientY: number }} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(sure(canvas.getScreenCTM()).inverse());
    return [x, y];
  }

  /**
   * The site under a pointer, or -1.
   * @param {{ clientX: number, clientY: number }} event
   */
  siteAt(event) {
    const node = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-site]");
    if (node) return Number(node.getAttribute("data-site"));
    const [x, y] = this.pointOf(event);
    const distances = this.picture.sites.map((site) => Math.max(Math.abs(site[0] - x), Math.abs(site[1] - y)));
    return distances.indexOf(distances.reduce((least, distance) => Math.min(least, distance), this.picture.reach));
  }

  fit() {
    const [stage, zoom, [width, height]] = [byId("stage"), byId("zoom"), this.picture.size];
    const share = this.picture.goals.length > 0 ? BOARD_SHARE : 1;
    const [across, down] = [stage.clientWidth / width, stage.clientHeight / height];
    const [beside, below] = [Math.min(across * share, down), Math.min(across, down * share)];
    const fitting = Math.min(Math.max(beside, below), LARGEST);
    const zoomed = Math.max(ZOOMED, ZOOMED_SQUARE / 2 / this.picture.reach);
    zoom.hidden = fitting >= zoomed * 0.75;
    this.isZoomed &&= !zoom.hidden;
    zoom.setAttribute("aria-pressed", String(this.isZoomed));
    stage.classList.toggle("beside", beside >= below);
    stage.classList.toggle("zoomed", this.isZoomed);
    const scale = this.isZoomed ? zoomed : fitting;
    canvas.setAttribute("width", String(Math.floor(width * scale)));
    canvas.setAttribute("height", String(Math.floor(height * scale)));
    const rest = 1 - BOARD_SHARE;
    const room =
      beside >= below ? [stage.clientWidth * rest, stage.clientHeight] : [stage.clientWidth, stage.clientHeight * rest];
    this.fitGoals((room[0] ?? 0) - GOAL_MARGIN, (room[1] ?? 0) - CAPTION_HEIGHT, scale * 0.7);
  }

  /**
   * Each is seen whole; of several, some may need scrolling.
   * @param {number} width
   * @param {number} height
   * @param {number} most Of its scale.
   */
  fitGoals(width, height, most) {
    for (const goal of byId("goals").querySelectorAll("svg")) {
      const whole = goal.viewBox.baseVal;
      const scale = Math.max(0, Math.min(most, width / whole.width, height / whole.height));
      goal.setAttribute("width", String(Math.floor(whole.width * scale)));
      goal.setAttribute("height", String(Math.floor(whole.height * scale)));
    }
  }
}
