// Every symbol is a list of paths about the origin, within 12 units of it.
// A path's class says how theme.css paints it.

import { svg } from "./dom.js";

const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const bust = (x, y, r) => `M${x - r} ${y}v-1a${r} ${r} 0 0 1 ${2 * r} 0v1z`;
const CARD = "M-4.5-9h9a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2v-14a2 2 0 0 1 2-2z";
const SPEAKER = "M-9-3.5h4l5.5-5v17l-5.5-5h-4z";
const FAN = "translate(2.2 .4) rotate(9)";

export function star(points, outer, inner) {
  const corners = Array.from({ length: 2 * points }, (_, n) => {
    const [radius, angle] = [n % 2 ? inner : outer, (n * Math.PI) / points];
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}z`;
}

const SYMBOLS = {
  draw: [
    { d: "M-9.5 9l1.5-6.5L3.5-9a2.2 2.2 0 0 1 3 0l2 2a2.2 2.2 0 0 1 0 3L-3 7.5z" },
    { d: "M1.2-6.7l5 5M-7 2.5l4 4", class: "cut-line" },
    { d: "M0 9c2-2.6 3 1.4 5-.4s3 .4 4.5-.2", class: "line" },
  ],
  explain: [
    { d: "M-5-9h10a5.5 5.5 0 0 1 5.5 5.5v3A5.5 5.5 0 0 1 5 5H0l-6.5 5 1-5a5.5 5.5 0 0 1-5-5.5v-3A5.5 5.5 0 0 1-5-9z" },
    { d: disc(-5, -2, 1.6) + disc(0, -2, 1.6) + disc(5, -2, 1.6), class: "cut" },
  ],
  mime: [
    { d: "M-8.5-10q8.5 4 17 0C11 2 6 10.5 0 10.5S-11 2-8.5-10z" },
    { d: "M-6-2.5q2-3 4 0M2-2.5q2-3 4 0", class: "cut-line" },
    { d: "M-5 1.5q5 1.8 10 0c-1.2 7.5-8.8 7.5-10 0z", class: "cut" },
  ],
  card: [
    { d: CARD, transform: "translate(-3) rotate(-14)", opacity: 0.55 },
    { d: CARD, transform: FAN, class: "edged" },
    { d: "M-2.5-3a2.5 2.5 0 1 1 3.8 2.1Q0-.1 0 1.6", transform: FAN, class: "cut-line" },
    { d: disc(0, 4.6, 1), transform: FAN, class: "cut" },
  ],
  open: [
    { d: star(14, 13.4, 11.2), class: "rosette" },
    { d: disc(-5, -2, 1.9) + disc(5, -2, 1.9) + bust(-5, 4.6, 3) + bust(5, 4.6, 3) },
    { d: disc(0, -3.4, 2.6) + bust(0, 5.6, 4), class: "edged" },
  ],
  start: [{ d: "M-7 10v-20", class: "line" }, { d: "M-7-9c6-4 9 4 16 0V2c-7 4-10-4-16 0z" }],
  finish: [
    { d: "M-6.5-10h13v6a6.5 6.5 0 0 1-5 6.3V6h2a2 2 0 0 1 2 2v2h-11V8a2 2 0 0 1 2-2h2V2.3a6.5 6.5 0 0 1-5-6.3z" },
    { d: "M-6-7.5h-4q0 6 5 6.5M6-7.5h4q0 6-5 6.5", class: "line" },
    { d: star(5, 3.8, 1.6), transform: "translate(0 -4.2)", class: "cut" },
  ],
  circle: [{ d: disc(0, 0, 9) }],
  triangle: [{ d: "M0-11L10.5 7.5h-21z" }],
  square: [{ d: "M-8-8h16v16h-16z" }],
  diamond: [{ d: "M0-11L10 0 0 11-10 0z" }],
  back: [{ d: "M-3-8l-5 5 5 5M-8-3H3a5.5 5.5 0 0 1 0 11h-5", class: "line" }],
  left: [{ d: "M3-7l-7 7 7 7", class: "line" }],
  right: [{ d: "M-3-7l7 7-7 7", class: "line" }],
  close: [{ d: "M-7-7L7 7M7-7L-7 7", class: "line" }],
  eye: [
    { d: "M-11 0C-6-9.5 6-9.5 11 0 6 9.5-6 9.5-11 0z", class: "line" },
    { d: disc(0, 0, 3.6) },
  ],
  sound: [{ d: SPEAKER }, { d: "M4-3.5q2.5 3.5 0 7M7.5-7q5 7 0 14", class: "line" }],
  muted: [{ d: SPEAKER }, { d: "M4.5-3l6 6m0-6l-6 6", class: "line" }],
  help: [
    { d: `${disc(0, 0, 10)}M-3-2.5a3 3 0 1 1 4.5 2.6Q0 .9 0 2`, class: "line" },
    { d: disc(0, 5.6, 1.3) },
  ],
};

export const TEAM_SHAPES = ["circle", "triangle", "square", "diamond"];

/** A symbol as a group, to place inside a drawing. */
export function symbol(name, attributes = {}) {
  return svg("g", attributes, ...SYMBOLS[name].map((path) => svg("path", path)));
}

/** A symbol on its own, as large as the text about it. */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "-12 -12 24 24", "aria-hidden": true }, symbol(name));
}

/** Puts into each element the icon that its `data-icon` names. */
export function placeIcons(root = document) {
  for (const element of root.querySelectorAll("[data-icon]")) {
    element.prepend(icon(element.dataset.icon));
  }
}
