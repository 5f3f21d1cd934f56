// Converts pointer events on the drawing pad into strokes.

import { SIDE } from "/static/drawing.js";

/**
 * @typedef {number[]} Point `[x, y]`, from 0 to SIDE inside the pad.
 * @typedef {object} StrokeHandlers
 * @property {() => void} onPress
 * @property {(point: Point) => void} onStrokeStart Called at the press, and whenever the pointer re-enters the pad.
 * @property {(point: Point) => void} onStrokeMove
 * @property {(discardedStrokeCount: number) => void} onRelease The count is above 0 if the pointer was a palm.
 */

const PRIMARY_BUTTON = 0;
const MIN_POINT_DISTANCE = 3; // filters out the jitter of a stationary finger, which would use up the point limit
const PALM_REJECTION_MS = 1000; // a touch this soon after a stylus event is the hand that holds the stylus

/** @param {Point} point */
const isInsidePad = (point) => point.every((coordinate) => coordinate >= 0 && coordinate <= SIDE);

/** @param {number} coordinate */
const clampToPad = (coordinate) => Math.min(Math.max(coordinate, 0), SIDE);

/**
 * Return the point at which the line from `inside` to `outside` crosses the pad's edge.
 * @type {(inside: Point, outside: Point) => Point}
 */
function findEdgeCrossing(inside, outside) {
  const fractions = outside.map((end, axis) =>
    end === clampToPad(end) ? 1 : (clampToPad(end) - inside[axis]) / (end - inside[axis]),
  );
  return inside.map((start, axis) => Math.round(start + (outside[axis] - start) * Math.min(...fractions)));
}

/**
 * Track one pointer at a time on `surface`. Return a function that releases it.
 * @type {(surface: SVGElement, handlers: StrokeHandlers) => () => void}
 */
export function trackStrokes(surface, { onPress, onStrokeStart, onStrokeMove, onRelease }) {
  /** @type {{id: number, type: string, lastPoint: Point, strokeCount: number} | null} */
  let activePointer = null;
  let lastStylusTimeMs = -Infinity;

  /** @param {PointerEvent} event */
  function getPoint({ clientX, clientY }) {
    const { left, top, width, height } = surface.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height].map((fraction) => Math.round(fraction * SIDE));
  }

  function releasePointer(discardedStrokeCount = 0) {
    if (!activePointer) return;
    activePointer = null;
    onRelease(discardedStrokeCount);
  }

  for (const eventType of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
    surface.addEventListener(eventType, (event) => {
      if (event.pointerType === "pen") lastStylusTimeMs = performance.now();
    });
  }
  surface.onpointerdown = (event) => {
    if (event.button !== PRIMARY_BUTTON) return;
    if (event.pointerType === "touch" && performance.now() - lastStylusTimeMs < PALM_REJECTION_MS) return;
    if (event.pointerType === "pen" && activePointer && activePointer.type === "touch") {
      releasePointer(activePointer.strokeCount);
    }
    if (activePointer) return;
    const point = getPoint(event).map(clampToPad);
    activePointer = { id: event.pointerId, type: event.pointerType, lastPoint: point, strokeCount: 1 };
    surface.setPointerCapture(event.pointerId);
    onPress();
    onStrokeStart(point);
  };
  surface.onpointermove = (event) => {
    if (!activePointer || event.pointerId !== activePointer.id) return;
    const [point, { lastPoint }] = [getPoint(event), activePointer];
    if (Math.hypot(point[0] - lastPoint[0], point[1] - lastPoint[1]) < MIN_POINT_DISTANCE) return;
    activePointer.lastPoint = point;
    if (isInsidePad(lastPoint)) {
      onStrokeMove(isInsidePad(point) ? point : findEdgeCrossing(lastPoint, point));
    } else if (isInsidePad(point)) {
      activePointer.strokeCount += 1;
      onStrokeStart(findEdgeCrossing(point, lastPoint));
      onStrokeMove(point);
    }
  };
  surface.onpointerup = surface.onpointercancel = (event) => {
    if (activePointer && event.pointerId === activePointer.id) releasePointer();
  };
  return releasePointer;
}
