// The hex map. Figures keep their elements from page to page, so that they glide.

import { svg } from "/static/dom.js";
import { drawing } from "./tickle-art.js";

const SIZE = 8, WIDE = 104, TALL = 90;
const HEXAGON = "0,-57 49.5,-28.5 49.5,28.5 0,57 -49.5,28.5 -49.5,-28.5";
const HEXES = [..."12345678"].flatMap((row) => [..."abcdefgh"].map((column) => column + row));
const HUDDLES = [[[0, 0]], [[-23, -9], [23, 11]], [[-25, 14], [25, 14], [0, -24]]];
// As on the board's display: one side is round and the other three-cornered.
const BASES = ["M-48 0a48 48 0 1 0 96 0 48 48 0 1 0-96 0", "M0-54 52 38H-52z"];

function centre(hex) {
  const column = hex.charCodeAt(0) - 97, row = hex[1] - 1;
  return [WIDE * (column + 0.5 + (row % 2) / 2), TALL * row + 60];
}

function on(hex, attributes, ...children) {
  return svg("g", { transform: `translate(${centre(hex)})`, ...attributes }, ...children);
}

function tile(hex) {
  const edge = { 1: "edge-0", 8: "edge-1" }[hex[1]] || "";
  return on(hex, {}, svg("polygon", { points: HEXAGON, class: `grass ${edge}` }));
}

function thing(hex, name, scale) {
  return on(hex, {}, svg("g", { transform: `scale(${scale})` }, ...drawing(name)));
}

function pawn(figure, number) {
  return [
    svg("path", { d: BASES[figure.side], class: "base" }),
    svg("g", { class: figure.giggling ? "face giggling" : "face" },
      svg("g", { transform: "scale(.78)" }, ...drawing(number, figure.giggling))),
    ...(figure.puffed ? [svg("g", { transform: "translate(34 -34) scale(.4)" }, ...drawing("rest"))] : []),
  ];
}

function target(offer, send) {
  const attributes = { class: "target", role: "button", tabindex: 0, "aria-label": offer.label };
  const key = offer.id;
  const element = on(offer.at, { ...attributes, "data-at": offer.at, "data-key": key }, svg("polygon", { points: HEXAGON }));
  element.addEventListener("click", () => send(offer.id));
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    send(offer.id);
  });
  return element;
}

/** Returns the map's element, and the function that brings it up to date. */
export function hexMap(frame) {
  const [marks, things, targets] = [svg("g"), svg("g"), svg("g")];
  const pawns = Array.from({ length: 8 }, () => svg("g", { class: "pawn", role: "img" }));
  const viewBox = `-4 -4 ${WIDE * (SIZE + 0.5) + 8} ${TALL * (SIZE - 1) + 128}`;
  const map = svg("svg", { viewBox, class: "map", role: "group" }, ...HEXES.map(tile), marks, things, ...pawns, targets);

  function place(page) {
    page.figures.forEach((figure, number) => {
      const element = pawns[number];
      element.setAttribute("aria-label", figure.label);
      element.dataset.side = figure.side;
      element.dataset.at = figure.at || "";
      element.classList.toggle("active", number === page.active);
      frame.render(element, ...pawn(figure, number));
      if (!figure.at) return;
      const here = page.figures.filter((other) => other.at === figure.at);
      const [x, y] = centre(figure.at), [dx, dy] = HUDDLES[Math.min(here.length, 3) - 1][here.indexOf(figure) % 3];
      element.style.setProperty("transform", `translate(${x + dx}px, ${y + dy}px) scale(${here.length > 1 ? 0.66 : 0.95})`);
    });
  }

  return [map, (page) => {
    const taps = page.offers.filter((offer) => offer.at);
    const lit = taps.length ? taps.map((offer) => offer.at) : page.reachable;
    const mark = (hex, kind) => on(hex, { "data-at": hex }, svg("polygon", { points: HEXAGON, class: kind }));
    map.setAttribute("aria-label", page.mapLabel);
    frame.render(things,
      ...Object.entries(page.scenery).map(([hex, blocks]) => thing(hex, blocks ? "tree" : "flowers", 0.95)),
      ...page.eggs.map((hex) => thing(hex, "egg", 0.66)));
    frame.render(marks, ...[...new Set(lit)].map((hex) => mark(hex, "lit")),
      ...(page.cursor && frame.seat === null ? [mark(page.cursor, "cursor")] : []));
    place(page);
    frame.render(targets, ...taps.map((offer) => target(offer, frame.send)));
  }];
}
