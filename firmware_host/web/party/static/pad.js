// The drawing pad on the phone that is allowed to draw. The server stores the drawing.

import { html, svg } from "/static/dom.js";
import { COLOURS, createDrawingView, ERASER } from "/static/drawing.js";
import { trackStrokes } from "./pad-input.js";
import { connection } from "./session.js";

/**
 * @typedef {import("/static/drawing.js").Points} Points
 * @typedef {{label: string, undo: string, clear: string, wide: string, colours: string[]}} PadLabels
 * @typedef {object} Frame
 * @property {(input: Points | string) => void} sendDrawingInput
 * @property {(listener: (points: Points) => void) => void} onDrawingChange
 */

const FLUSH_DELAY_MS = 40;
const MAX_POINTS_PER_MESSAGE = 200;

/** @param {Frame} frame */
export function createDrawingPad({ sendDrawingInput, onDrawingChange }) {
  const [drawingView, hint, palette] = [createDrawingView(""), html("p", { class: "hint" }), createPalette()];
  const surface = drawingView.element;
  const [undoButton, clearButton] = ["undo", "clear"].map((command) => {
    const button = html("button", { class: "button quiet", "data-key": `pad-${command}`, "data-tap": "always" });
    button.onclick = () => sendDrawingInput(command);
    return button;
  });
  const toolbar = html(
    "div",
    { class: "tools" },
    palette.swatchContainer,
    palette.widthButton,
    undoButton,
    clearButton,
  );
  const element = html("div", { class: "pad" }, html("div", { class: "paper holdable" }, surface, hint), toolbar);

  /** @type {Points} The points that the server has confirmed. */
  let serverPoints = [];
  /** @type {Points} The rendered points: ahead of the server until it has processed the last stroke. */
  let displayedPoints = [];
  /** @type {Points} */
  let unsentPoints = [];
  let pendingStrokeCount = 0;

  function renderPoints() {
    if (pendingStrokeCount === 0) displayedPoints = [...serverPoints];
    drawingView.show(displayedPoints);
    hint.hidden = displayedPoints.length > 0;
  }

  function flushPoints() {
    while (unsentPoints.length > 0) sendDrawingInput(unsentPoints.splice(0, MAX_POINTS_PER_MESSAGE));
  }

  /** @param {number[]} point */
  function addPoint(point) {
    displayedPoints.push(point);
    if (unsentPoints.push(point) === 1) setTimeout(flushPoints, FLUSH_DELAY_MS);
    renderPoints();
  }

  const releasePointer = trackStrokes(surface, {
    onPress() {
      pendingStrokeCount += 1;
    },
    onStrokeStart: (point) => addPoint([...point, 0, ...palette.getBrush()]),
    onStrokeMove: (point) => addPoint([...point, 1]),
    async onRelease(discardedStrokeCount) {
      flushPoints();
      for (let count = 0; count < discardedStrokeCount; count++) {
        displayedPoints.length = displayedPoints.map(([, , isContinued]) => isContinued).lastIndexOf(0);
        sendDrawingInput("undo");
      }
      await connection.waitForSync();
      pendingStrokeCount -= 1;
      renderPoints();
    },
  });
  onDrawingChange((points) => {
    serverPoints = points;
    if (points.length === 0) palette.deselectEraser();
    renderPoints();
  });

  return {
    element,
    /** @param {PadLabels | undefined} labels */
    update(labels) {
      element.hidden = !labels;
      if (!labels) {
        unsentPoints = [];
        releasePointer();
        return;
      }
      surface.setAttribute("aria-label", labels.label);
      [hint.textContent, undoButton.textContent, clearButton.textContent] = [labels.label, labels.undo, labels.clear];
      palette.setLabels(labels);
    },
  };
}

/** Create the controls for colour, eraser and stroke width. */
function createPalette() {
  let [colour, width] = [0, 0];
  const wideLabel = html("span");
  const widthButton = html("button", { class: "button quiet wide", "data-tap": "always" }, html("i"), wideLabel);
  const swatches = COLOURS.map((cssColour, index) => {
    const children = index === ERASER ? [createEraserIcon()] : [];
    const swatch = html("button", { class: "swatch", "data-tap": "always" }, ...children);
    swatch.style.setProperty("--paint", cssColour);
    swatch.onclick = () => selectBrush(index, width);
    return swatch;
  });

  /** @type {(newColour: number, newWidth: number) => void} */
  function selectBrush(newColour, newWidth) {
    [colour, width] = [newColour, newWidth];
    for (const [index, swatch] of swatches.entries()) swatch.setAttribute("aria-pressed", index === colour);
    widthButton.setAttribute("aria-pressed", width === 1);
  }

  widthButton.onclick = () => selectBrush(colour, 1 - width);
  selectBrush(0, 0);
  return {
    swatchContainer: html("div", { class: "swatches" }, ...swatches),
    widthButton,
    getBrush: () => [colour, width],
    /** On an empty drawing, the eraser would look like a brush that does not work. */
    deselectEraser: () => colour === ERASER && selectBrush(0, 0),
    /** @param {PadLabels} labels */
    setLabels(labels) {
      wideLabel.textContent = labels.wide;
      for (const [index, swatch] of swatches.entries()) swatch.setAttribute("aria-label", labels.colours[index]);
    },
  };
}

function createEraserIcon() {
  return svg(
    "svg",
    { viewBox: "-12 -12 24 24", "aria-hidden": true },
    svg("path", { class: "rubber", d: "M-4 -2l7-7 7 7-7 7z" }),
    svg("path", { d: "M-4 -2l-5 5 4 4h6l2-2M1 7h8" }),
  );
}
