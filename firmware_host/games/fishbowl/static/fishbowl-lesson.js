// Illustrations for the Fishbowl lesson, in a 240 x 160 viewBox centred on the origin.

import { svg } from "/static/dom.js";
import { symbol } from "/static/icons.js";
import { createBowlShapes, createModeSymbol } from "./fishbowl-parts.js";

const EXAMPLE_TERM_COUNT = 24;

/** @param {string} illustrationName */
function createShapes(illustrationName) {
  if (illustrationName === "bowl") return createBowlShapes(EXAMPLE_TERM_COUNT);
  if (illustrationName !== "foul")
    return [createModeSymbol(illustrationName, { fill: "#ffc93c", color: "#ffc93c", transform: "scale(6)" })];
  return [svg("circle", { r: 62, fill: "#d23440" }), symbol("close", { color: "#fff4dc", transform: "scale(4)" })];
}

/** @param {string} illustrationName */
export function illustration(illustrationName) {
  return svg("svg", { viewBox: "-120 -80 240 160" }, ...createShapes(illustrationName));
}
