// The cards of Lost Statues: a figure's emblem, over a bust or a fig leaf.

import { html, svg } from "/static/dom.js";

// Each is drawn in a square of 24.
export const EMBLEMS = {
  Apollo: `M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10zM12 0l2 5h-4zM12 24l-2-5h4zM0 12l5-2v4zM24 12l-5 2v-4z
    M3.5 3.5l5 2-3 3zM20.5 3.5l-2 5-3-3zM3.5 20.5l2-5 3 3zM20.5 20.5l-5-2 3-3z`,
  Ares: "M12 0l2.5 4v11H19v2.5h-5.6V21l1.2 1.5L12 24l-2.6-1.5 1.2-1.5v-3.5H5V15h4.5V4z",
  Hermes: `M23 2c0 4-3 6-8 7l6 .5c-1 3-4 4.5-9 4.5l5.5 1c-1.5 2.5-4 3.3-8 3l3 1.5
    C10 21 7 21 5 20l-2 3C-2 10 8 6 23 2z`,
  Poseidon: `M12 0l3 5h-1.8v7H15c2 0 2.6-1 2.6-3V7H16l2.8-5 2.8 5H20v2c0 3.5-1.6 5.4-5 5.4
    h-1.8V24h-2.4v-9.6H9c-3.4 0-5-1.9-5-5.4V7H2.4l2.8-5L8 7H6.4v2c0 2 .6 3 2.6 3h1.8V5H9z`,
};
const ANY = "M12 1l3.2 7.4 8 .7-6 5.3 1.8 7.9-7-4.2-7 4.2 1.8-7.9-6-5.3 8-.7z";
const BOLT = "M10 0h8l-4.5 9H20L7 24l3-11H4z";
export const BUST = `M12 0C9.3 0 8 2 8 4.6c0 2 .8 3.5 2.2 4.4v1.4C8 11.3 4 11.3 4 14c0 2 4 4 8 4s8-2 8-4
  c0-2.7-4-2.7-6.2-3.6V9C15.2 8.1 16 6.6 16 4.6 16 2 14.7 0 12 0zM10 19h4l.6 2.5H17V24H7v-2.5h2.4z`;
export const LEAF = `M11.4 0h1.2v5C15 2.5 20 2.5 22.5 5.5 21.5 8 19.5 9 17.5 9.5 21 11 22.5 14 22 17.5
  c-3 .5-5.5-1-7-3 1.5 4 0 7.5-3 9.5-3-2-4.5-5.5-3-9.5-1.5 2-4 3.5-7 3C1.5 14 3 11 6.5 9.5
  4.5 9 2.5 8 1.5 5.5 4 2.5 9 2.5 11.4 5z`;

function drawing(name, path) {
  return svg("svg", { class: name, viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
}

function faceOf({ kind, figure, size, title }) {
  const caption = html("b", {}, title);
  if (kind === "zeus") return [drawing("motif", BOLT), caption];
  const emblem = EMBLEMS[figure] || (figure ? null : ANY);
  return [
    emblem ? drawing("emblem", emblem) : "",
    html("span", { class: "size", "data-size": size || "" }),
    drawing("motif", kind.endsWith("statue") ? BUST : LEAF),
    caption,
  ];
}

export function card(shown, tag = "div", attributes = { role: "img" }) {
  const marks = { "data-kind": shown.kind, "data-figure": shown.figure, "aria-label": shown.name };
  return html(tag, { class: "playing-card", ...marks, ...attributes }, ...faceOf(shown));
}
