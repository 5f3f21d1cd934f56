// The Tickling Contest's pictures, each drawn in a square from -50 to 50.

import { svg } from "/static/dom.js";

const INK = "#2a2140", WHITE = "#fffdf6", PINK = "#ff9db5", GOLD = "#ffc93c", GREEN = "#2f9a55";

const dot = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });
const oval = (cx, cy, rx, ry, fill) => svg("ellipse", { cx, cy, rx, ry, fill });
const shape = (d, fill) => svg("path", { d, fill });
const line = (d, width = 3, stroke = INK) => svg("path", {
  d, stroke, fill: "none", "stroke-width": width, "stroke-linecap": "round", "stroke-linejoin": "round",
});
const group = (transform, ...parts) => svg("g", { transform }, ...parts.flat());
const both = (...parts) => [...parts, group("scale(-1 1)", parts.map((part) => part.cloneNode(true)))];

const eyes = (giggling, y = -2, x = 15) => giggling
  ? both(line(`M${x + 6} ${y - 5}l-10 5 10 5`, 3.5))
  : both(dot(x, y, 5.5, INK), dot(x - 1.5, y - 2, 1.8, WHITE));
const mouth = (giggling, y) => giggling
  ? [shape(`M-11 ${y}h22a11 13 0 0 1-22 0`, INK), oval(0, y + 9, 5.5, 3, PINK)]
  : both(line(`M0 ${y - 3}v3q4 7 10 1`, 2.5));
const whiskers = () => both(line("M24 14l21-4M24 20l20 4", 2));

const ANIMALS = [
  (g) => [both(dot(29, -28, 15, "#a8693a"), dot(29, -28, 8, "#e9c08d")), oval(0, 5, 41, 38, "#a8693a"),
    oval(0, 20, 19, 16, "#e9c08d"), eyes(g, -4), oval(0, 11, 7, 5, INK), mouth(g, 20)],
  (g) => [both(shape("M8-26 38-46 39-2z", "#8e96ad"), shape("M20-25 33-35 34-14z", PINK)), oval(0, 7, 41, 35, "#8e96ad"),
    line("M0-26v9M-9-25l1 7M9-25l-1 7", 3, "#5d647c"), eyes(g, 0), shape("M-6 10h12l-6 7z", PINK), mouth(g, 20), whiskers()],
  (g) => [line("M0-30v-14M0-30l-10-11M0-30l10-11", 5, "#ffd84a"), dot(0, 5, 38, "#ffd84a"), eyes(g, -5),
    oval(0, g ? 29 : 24, 16, 9, "#c9540e"), ...(g ? [oval(0, 26, 12, 7, INK)] : []),
    shape("M-26 19Q-12 15-8 7q8-6 16 0 4 8 18 12Q0 32-26 19", "#f47b20"), both(dot(4, 12, 1.6, INK))],
  (g) => [both(shape("M6-22 38-48 39-4z", "#e2572b"), shape("M20-24 33-36 34-15z", INK)),
    shape("M0-28q36 0 47 38Q24 38 0 44-24 38-47 10-36-28 0-28", "#e2572b"),
    both(shape("M47 10Q24 38-1 44V22Q14 4 47 10", WHITE)), eyes(g, -3), oval(0, 20, 6, 5, INK), mouth(g, 27)],
  (g) => [both(dot(28, -24, 21, "#bdb4c9"), dot(28, -24, 13, PINK)), oval(0, 12, 34, 31, "#bdb4c9"),
    eyes(g, 4, 13), dot(0, 17, 5, "#f0509e"), mouth(g, 25), whiskers()],
  (g) => [both(shape("M6-28 40-44 36-6z", "#8460c4")), oval(0, 5, 41, 38, "#8460c4"), both(dot(17, -2, 17, WHITE)),
    eyes(g, -2, 16), shape("M-7 11h14L0 25z", GOLD), g ? mouth(g, 27) : both(line("M8 29l5 5 5-5", 2.5, "#c9b5ef"))],
  (g) => [both(shape("M10-28 42-42 38-6z", "#ef7fa2")), oval(0, 5, 41, 37, "#ffb3c7"), eyes(g, -7, 17),
    oval(0, 11, 16, 11, "#ef7fa2"), both(oval(6, 11, 2.5, 4, INK)), g ? mouth(g, 26) : line("M-9 28q9 7 18 0", 2.5)],
  (g) => [both(oval(15, -25, 11, 25, "#ead9c4"), oval(15, -25, 5, 17, PINK)), oval(0, 16, 35, 29, "#ead9c4"),
    eyes(g, 9, 14), oval(0, 19, 5, 3.5, "#f0509e"), mouth(g, 26)],
];

const feather = () => [shape("M42-44Q-26-40-26 26 14 26 26 4l-12-2 17-7Q40-22 42-44", "#f0509e"),
  line("M-40 42 22-24", 4, "#8d1f58")];
const die = (...face) => [svg("rect", { x: -45, y: -45, width: 90, height: 90, rx: 18, fill: WHITE, stroke: INK, "stroke-width": 4 }),
  group("scale(.78)", ...face)];
const face = (giggling) => [dot(0, 0, 42, GOLD), eyes(giggling, -10),
  giggling ? group("scale(1.7)", mouth(true, 4)) : line("M-18 14q18 17 36 0", 4)];
const paw = (x, y) => group(`translate(${x} ${y})`, oval(0, 8, 14, 11, "#a8693a"),
  both(oval(7, -13, 5, 7, "#a8693a"), oval(18, -4, 5, 6, "#a8693a")));

const THINGS = {
  feather,
  die: () => die(line("M-18-18a18 18 0 1 1 26 16Q0 2 0 12", 11), dot(0, 33, 7, INK)),
  tickle: () => die(feather()),
  "run away": () => die(dot(20, -32, 11, INK), line("M-44-26h22M-46 2h18", 5, "#2b7bf0"),
    line("M13-15-2 10l18 12-3 20h10M-2 10l-12 18-22-3M-20-6l11-10 22 1 12 16 16-6", 9)),
  "oh dear": () => die(dot(0, 0, 46, "#9fd4ff"), eyes(false, -8, 16), both(line("M10-26l16 6", 4)), oval(0, 20, 9, 12, INK)),
  wheel: () => [svg("g", { class: "disc" }, dot(0, 0, 44, GREEN),
    ...[0, 90, 180, 270].map((angle) => group(`rotate(${angle})`, shape("M0 0V-44A44 44 0 0 1 31.1-31.1z", GOLD))), dot(0, 0, 7, INK)),
  shape("M-10-50h20L0-28z", "#d23440")],
  "stop giggling": () => face(false),
  "keep giggling": () => face(true),
  egg: () => [shape("M0-42C20-42 33-10 33 10a33 32 0 0 1-66 0C-33-10-20-42 0-42", "#fff0c2"),
    line("M-29 6l10-9 9 9L0-3l10 9 9-9 10 9", 6, "#f0509e"), both(dot(13, 24, 5, "#2b7bf0")), dot(0, -22, 5, "#2b7bf0")],
  tree: () => [shape("M-7 10h14l3 36h-20z", "#7a4a26"), both(dot(20, 2, 22, "#1c7a44")), dot(0, -20, 26, "#1c7a44"),
    dot(-18, 2, 5, "#ff6b5e"), dot(4, -24, 5, "#ff6b5e"), dot(21, 6, 5, "#ff6b5e")],
  flowers: () => [[-18, 10], [18, 18], [4, -18]].map(([x, y]) => group(`translate(${x} ${y})`,
    [0, 72, 144, 216, 288].map((angle) => group(`rotate(${angle})`, dot(0, -9, 6.5, WHITE))), dot(0, 0, 6, GOLD))),
  bin: () => [shape("M-30-22h60l-7 66h-46z", "#8e96ad"), line("M-34-28h68M-9-30v-10H9v10", 8, "#5d647c"),
    line("M0-10v42M-15-10l2 42M15-10l-2 42", 4, "#5d647c")],
  trophy: () => [both(line("M24-30h16q2 26-20 30", 6, "#e0a010")), shape("M-27-42h54q2 48-21 54v16h14v14h-40V28h14V12q-23-6-21-54", "#f5b61e")],
  paws: () => [paw(-22, 22), paw(22, -20)],
  rest: () => [line("M-36 2h32l-32 34h32M8-34h28L8-4h28", 9, "#5b6cd9")],
  back: () => [line("M-12-34-34-12l22 22M-32-12h42a24 24 0 0 1 0 48H-6", 11, "currentColor")],
  again: () => [line("M32 12A34 34 0 1 1 26-22M30-42v24H6", 11, "currentColor")],
};

/** The parts of a figure, by its number, or of a thing, by its name. */
export function drawing(what, giggling = false) {
  return (typeof what === "number" ? ANIMALS[what](giggling) : THINGS[what]()).flat();
}

export function picture(what, giggling = false) {
  const attributes = { viewBox: "-50 -50 100 100", class: "picture", "data-shows": what, "aria-hidden": "true" };
  return svg("svg", attributes, ...drawing(what, giggling));
}
