// Illustrations for Activity's lesson, in a 240 x 160 viewBox centred on the origin.

import { svg } from "/static/dom.js";
import { symbol, TEAM_SHAPES } from "/static/icons.js";

const [CREAM, GOLD, RED, SLATE, NAVY] = ["#fff4dc", "#ffc93c", "#d23440", "#3a4070", "#0b0d1c"];

/** @type {(x: number, y: number, scale: number, ...children: Element[]) => Element} */
const createGroup = (x, y, scale, ...children) =>
  svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, ...children);
/** @type {(pathData: string, stroke?: string, width?: number) => Element} */
const createLine = (pathData, stroke = GOLD, width = 5) =>
  svg("path", {
    d: pathData,
    stroke,
    fill: "none",
    "stroke-width": width,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
/** @type {(radius: number, fill: string) => Element} */
const createCircle = (radius, fill) => svg("circle", { r: radius, fill });
/** @type {(name: string, colour?: string) => Element} */
const createSymbol = (name, colour = CREAM) => symbol(name, { fill: colour, color: colour });

/** @param {number} team */
const createPiece = (team) =>
  svg(
    "g",
    { "data-seat": team },
    createCircle(19, CREAM),
    createCircle(17, "var(--seat)"),
    createSymbol(TEAM_SHAPES[team], NAVY),
  );

/** @type {(spaceKind: string, symbolName?: string) => Element} */
function createTile(spaceKind, symbolName) {
  const background = svg("rect", { class: "tile", x: -19, y: -19, width: 38, height: 38 });
  return svg(
    "g",
    { "data-space": spaceKind },
    background,
    ...(symbolName ? [createGroup(0, 0, 1.6, symbol(symbolName, { class: "face" }))] : []),
  );
}

/** @type {Record<string, () => Element[]>} */
const ILLUSTRATIONS = {
  race: () => [
    ...[createTile("start", "start"), createTile("red"), createTile("grey-draw"), createTile("finish", "finish")].map(
      (tile, index) => createGroup(index * 60 - 90, 25, 1, tile),
    ),
    createGroup(-30, 25, 1, createPiece(1)),
    createGroup(30, 25, 1, createPiece(0)),
    createLine("M32-14Q60-72 88-14M73-22l15 8 4-17"),
  ],
  card: () => [createGroup(0, 0, 6.5, createSymbol("card"))],
  dial: () => [
    createLine("M-62-62v38M-76-36l14 14 14-14"),
    svg("rect", { x: -94, y: -4, width: 64, height: 56, rx: 10, fill: CREAM }),
    createLine("M-80 10v30M-68 10v30M-56 10v30M-44 10v30", SLATE, 3),
    createLine("M-108 60h92", SLATE, 10),
    createGroup(58, 0, 5, createSymbol("card")),
  ],
  modes: () =>
    ["draw", "explain", "mime"].map((mode, index) => createGroup(index * 82 - 82, 0, 3.2, createSymbol(mode))),
  buttons: () => [
    createGroup(-88, 0, 1, createCircle(31, CREAM), createCircle(27, RED)),
    createLine("M-48-8l8 8-8 8M40-8l8 8-8 8"),
    createGroup(0, 0, 1.5, createPiece(0)),
    createGroup(88, 0, 1, createCircle(31, CREAM), createCircle(27, RED), createLine("M-12 1l8 9 16-19", CREAM)),
  ],
  clock: () => [
    createLine("M-12-72h24M0-72v14M48-46l9-9", CREAM, 8),
    createGroup(
      0,
      10,
      1,
      createCircle(66, CREAM),
      createCircle(58, SLATE),
      svg("path", { d: "M0-58a58 58 0 0 1 0 116z", fill: GOLD }),
    ),
    createLine("M0 10l32-30", NAVY, 7),
    createGroup(0, 10, 1, createCircle(8, NAVY)),
  ],
  open: () => [
    createGroup(0, 0, 2, createTile("red-open", "open")),
    ...TEAM_SHAPES.map((_shape, team) => createGroup(team % 2 ? 92 : -92, team < 2 ? -40 : 40, 1.2, createPiece(team))),
  ],
  hit: () => [
    ...["red", "grey-draw", "red"].map((spaceKind, index) =>
      createGroup(index * 78 - 78, 32, 1.3, createTile(spaceKind)),
    ),
    createGroup(0, 32, 1.3, createPiece(1)),
    createGroup(78, 32, 1.3, createPiece(0)),
    createLine("M-84-12Q0-128 92-14M76-18l16 4 1-17", "var(--team-1)"),
    createLine("M62-10Q34-50 6-10M5-26l1 16 16-4", "var(--team-2)"),
  ],
};

/** @param {string} illustrationName */
export function illustration(illustrationName) {
  return svg("svg", { viewBox: "-120 -80 240 160" }, ...ILLUSTRATIONS[illustrationName]());
}
