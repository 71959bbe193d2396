// Shares the window between the text and the picture.

import { byId } from "./dom.js";

/** The least and the greatest share of the text, and what an arrow key adds to it, in percent. */
const [LEAST, GREATEST, STEP] = [20, 80, 5];

export function setUpPanes(): void {
  const [panes, splitter] = [byId("panes"), byId("splitter")];
  const isStacked = () => splitter.offsetWidth > splitter.offsetHeight;
  const resize = (percent: number) => {
    splitter.ariaValueNow = String(Math.round(Math.min(Math.max(percent, LEAST), GREATEST)));
    panes.style.setProperty("--text-share", `${splitter.ariaValueNow}%`);
  };
  const share = (x: number, y: number) => {
    const { left, top, width, height } = panes.getBoundingClientRect();
    return 100 * (isStacked() ? (y - top) / height : (x - left) / width);
  };

  splitter.onfocus = () => {
    const { x, y } = splitter.getBoundingClientRect();
    splitter.ariaOrientation = isStacked() ? "horizontal" : "vertical";
    splitter.ariaValueNow = String(Math.round(share(x, y)));
  };
  splitter.onpointerdown = ({ pointerId }) => splitter.setPointerCapture(pointerId);
  splitter.onpointermove = ({ pointerId, x, y }) => {
    if (splitter.hasPointerCapture(pointerId)) resize(share(x, y));
  };
  splitter.onkeydown = ({ key }) => {
    const step = { ArrowLeft: -STEP, ArrowUp: -STEP, ArrowRight: STEP, ArrowDown: STEP }[key];
    if (step) resize(Number(splitter.ariaValueNow) + step);
  };

  // A phone has room for only one pane at a time.
  const switches = [...byId("pane-switch").querySelectorAll("button")];
  for (const pressed of switches) {
    pressed.onclick = () => {
      panes.dataset.shown = pressed.value;
      for (const other of switches) other.ariaPressed = String(other === pressed);
    };
  }
}
