// Illustrations for the Red Polka Dots lesson, in a 240 x 160 viewBox centred on the origin.

import { svg } from "/static/dom.js";

const [CREAM, GOLD, RED, PINK, BLUE, NAVY] = ["#fff4dc", "#ffc93c", "#d23440", "#ff7ab8", "#7db8ff", "#0b0d1c"];

/** @type {(x: number, fill: string, stroke: string, face: Element) => Element} */
function createCard(x, fill, stroke, face) {
  const background = svg("rect", { x: -42, y: -60, width: 84, height: 120, rx: 12, fill, stroke, "stroke-width": 6 });
  return svg("g", { transform: `translate(${x}) rotate(${x / 9})` }, background, face);
}

/** @type {(text: string, fill: string) => Element} */
const createLetter = (text, fill) => svg("text", { fill, "font-size": 64 }, text);

/** @type {Record<string, () => Element[]>} */
const ILLUSTRATIONS = {
  stop: () => [
    svg("path", { d: "M-30-72h60l42 42v60L30 72h-60l-42-42v-60z", fill: RED, stroke: CREAM, "stroke-width": 6 }),
    svg("rect", { x: -44, y: -11, width: 88, height: 22, rx: 5, fill: CREAM }),
  ],
  cards: () => [
    createCard(-54, PINK, PINK, createLetter("A", NAVY)),
    createCard(54, NAVY, BLUE, createLetter("B", BLUE)),
  ],
  dot: () => [createCard(0, CREAM, CREAM, svg("circle", { r: 26, fill: RED }))],
  ladder: () => [
    svg("path", { d: "M-32-36V78M32-36V78M-32-18h64M-32 8h64M-32 34h64M-32 60h64", stroke: GOLD, "stroke-width": 8 }),
    svg("circle", { cy: -56, r: 20, fill: RED, stroke: CREAM, "stroke-width": 4 }),
  ],
};

/** @param {string} illustrationName */
export function illustration(illustrationName) {
  return svg("svg", { viewBox: "-120 -80 240 160" }, ...ILLUSTRATIONS[illustrationName]());
}
