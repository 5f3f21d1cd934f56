// Illustrations for the Lost Statues lesson, in a 240 x 160 viewBox centred on the origin.

import { svg } from "/static/dom.js";
import { symbol } from "/static/icons.js";
import { BUST, EMBLEMS, LEAF } from "./statues-cards.js";

const [CREAM, GOLD, RED, SLATE, BLUE] = ["#fff4dc", "#ffc93c", "#d23440", "#3a4070", "#1f62c4"];

/** @type {(transform: string, ...children: Element[]) => Element} */
const createGroup = (transform, ...children) => svg("g", { transform }, ...children);
/** @param {string} fill */
const createBlankCard = (fill) =>
  svg("rect", { x: -44, y: -62, width: 88, height: 124, rx: 10, fill, stroke: CREAM, "stroke-width": 3 });

/** @param {string} motif */
const createCard = (motif) => [
  createBlankCard(CREAM),
  svg("path", { d: EMBLEMS.Poseidon, fill: BLUE, transform: "translate(-38 -55) scale(1.3)" }),
  svg("path", { d: motif, fill: BLUE, transform: "translate(-31 -14) scale(2.6)" }),
];

/** @type {Record<string, () => Element[]>} */
const ILLUSTRATIONS = {
  pair: () => [
    createGroup("translate(-52) rotate(-6)", ...createCard(BUST)),
    createGroup("translate(52) rotate(6)", ...createCard(LEAF)),
  ],
  hand: () =>
    [-18, 18, 0].map((angle) => createGroup(`translate(${angle * 2.6}) rotate(${angle})`, createBlankCard(SLATE))),
  shout: () => [
    svg("circle", { cx: -58, cy: 26, r: 42, fill: RED, stroke: CREAM, "stroke-width": 6 }),
    symbol("explain", { fill: GOLD, transform: "translate(52 -16) scale(5.4)" }),
  ],
  speech: () => [symbol("explain", { fill: GOLD, transform: "scale(6)" })],
  seats: () => [
    svg("circle", { r: 38, fill: SLATE }),
    svg("path", { d: "M-19 0A19 19 0 1 1 0 19m8-9-8 9 9 7", fill: "none", stroke: GOLD, "stroke-width": 5 }),
    ...[0, 1, 2, 3].map((seat) =>
      svg("circle", { "data-seat": seat, cy: -62, r: 17, fill: "var(--seat)", transform: `rotate(${seat * 90})` }),
    ),
  ],
};

/** @param {string} illustrationName */
export function illustration(illustrationName) {
  return svg("svg", { viewBox: "-120 -80 240 160" }, ...ILLUSTRATIONS[illustrationName]());
}
