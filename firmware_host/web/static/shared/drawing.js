// Renders a phone drawing, live or as a replay. render/drawing.py defines the same brushes.

import { svg } from "./dom.js";

/** @typedef {number[][]} Points Each is [x, y, isJoined]. A stroke's first point may append [colour, width]. */

export const SIDE = 1000;
export const COLOURS = ["#1d2140", "#d23440", "#2b7bf0", "#14946a", "#f5b400", "#8a5a2b", "#fffdf7"];
export const ERASER = COLOURS.length - 1; // the eraser paints with the background colour
const BRUSH_WIDTHS = [11, 34];
const ERASER_WIDTHS = [44, 120];
const REPLAY_MS = 4000;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Create a square drawing view that is as wide as its parent.
 * @param {string} label
 */
export function createDrawingView(label) {
  const strokeGroup = svg("g", { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" });
  const element = svg(
    "svg",
    { class: "sheet", viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img", "aria-label": label },
    svg("rect", { width: SIDE, height: SIDE, fill: COLOURS[ERASER] }),
    strokeGroup,
  );
  let renderGeneration = 0;

  /** @param {Points} points */
  function renderPoints(points) {
    const pathAttributes = buildPaths(points);
    while (strokeGroup.children.length > pathAttributes.length) strokeGroup.lastChild.remove();
    pathAttributes.forEach((attributes, index) => {
      const path = strokeGroup.children[index] || strokeGroup.appendChild(svg("path"));
      for (const [name, value] of Object.entries(attributes)) {
        if (path.getAttribute(name) !== value) path.setAttribute(name, value);
      }
    });
  }

  return {
    /** @type {SVGSVGElement} */
    element,
    /** @param {Points} points */
    show(points) {
      renderGeneration += 1;
      renderPoints(points);
    },
    /**
     * Animate `points` stroke by stroke, or draw them at once under reduced motion. Resolve when done or superseded.
     * @param {Points} points
     */
    async replay(points, durationMs = REPLAY_MS) {
      const [generation, startTime] = [++renderGeneration, performance.now()];
      for (
        let progress = 0;
        progress < 1 && generation === renderGeneration;
        await new Promise(requestAnimationFrame)
      ) {
        progress = reducedMotion.matches ? 1 : (performance.now() - startTime) / durationMs;
        renderPoints(points.slice(0, Math.ceil(points.length * progress)));
      }
    },
  };
}

/**
 * Return the SVG path attributes for `points`. Consecutive strokes with the same brush share a path.
 * @param {Points} points
 */
function buildPaths(points) {
  /** @type {{stroke: string, "stroke-width": string, d: string}[]} */
  const paths = [];
  for (const [x, y, isJoined, colour = 0, width = 0] of points) {
    const lastPath = paths[paths.length - 1];
    if (isJoined && lastPath) {
      lastPath.d += `L${x} ${y}`;
      continue;
    }
    const [stroke, strokeWidth] = [COLOURS[colour], String((colour === ERASER ? ERASER_WIDTHS : BRUSH_WIDTHS)[width])];
    const strokeStart = `M${x} ${y}h0`;
    if (lastPath && lastPath.stroke === stroke && lastPath["stroke-width"] === strokeWidth) lastPath.d += strokeStart;
    else paths.push({ stroke, "stroke-width": strokeWidth, d: strokeStart });
  }
  return paths;
}
