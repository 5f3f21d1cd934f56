// The board's artwork. It has no background of its own, and expects a dark one.

import * as course from "./course.js";
import { html, svg } from "./dom.js";
import { star, symbol } from "./icons.js";
import { _ } from "./texts.js";

const { WIDTH, HEIGHT } = course;

export const spaceKinds = () => ({
  // Translators: on the first space of the track; at most 7 letters.
  start: { symbol: "start", name: _("Start") },
  red: { symbol: "card", name: _("Red card"), note: _("it names the mode") },
  "red-open": { symbol: "open", name: _("Open red"), note: _("everyone guesses") },
  "grey-open": { symbol: "open", name: _("Open grey"), note: _("you pick, all guess") },
  "grey-draw": { symbol: "draw", name: _("Drawing"), note: _("no letters or digits") },
  "grey-explain": { symbol: "explain", name: _("Explaining"), note: _("avoid the word") },
  "grey-mime": { symbol: "mime", name: _("Pantomime"), note: _("no sound, no props") },
  // Translators: on the last space of the track; at most 7 letters.
  finish: { symbol: "finish", name: _("Finish") },
});

/** The board for a track of 32 space names. */
export function drawTrack(track) {
  const spaces = ["start", ...track, "finish"];
  const label = _("The track: {spaces}", { spaces: spaces.map((space) => spaceKinds()[space].name).join(", ") });
  return svg(
    "svg",
    { class: "track", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    svg("rect", { class: "piping", x: 11, y: 11, width: WIDTH - 22, height: HEIGHT - 22, rx: 20 }),
    ...confetti(),
    ...infield(),
    lane(),
    ...spaces.map(tile),
    ...track.map((_, index) => number(index + 1)),
    arrow(),
  );
}

/** One kind of space on its own. */
export function chip(space) {
  const frame = { viewBox: "-17 -17 34 34", "data-space": space, "aria-hidden": true };
  return svg("svg", frame, symbol(spaceKinds()[space].symbol, { class: "face" }));
}

/** What the symbols on the spaces mean. */
export function drawLegend() {
  const entries = Object.entries(spaceKinds()).filter(([, { note }]) => note);
  const entry = ([space, { name, note }]) =>
    html("li", {}, chip(space), html("span", {}, html("b", {}, name), html("small", {}, note)));
  return html("ul", { class: "legend" }, ...entries.map(entry));
}

function tile(space, position) {
  // The shape is drawn small. Its thick outline fills it out and rounds its corners.
  const [from, to] = course.span(position);
  const depth = course.TILE_DEPTH / 2 - 7;
  const outer = course.trace(course.step(from, 9, -depth), course.step(to, -9, -depth), -depth);
  const inner = course.trace(course.step(to, -9, depth), course.step(from, 9, depth), depth);
  const { x, y } = course.centre(position, -2);
  const { symbol: shape, name, note } = spaceKinds()[space];
  const face = (lift, scale) =>
    symbol(shape, { class: "face", transform: `translate(${x} ${y - lift}) scale(${scale})` });
  const caption = svg("text", { class: "name", x, y: y + 22 }, name.toUpperCase());
  return svg(
    "g",
    { "data-space": space, "data-position": position },
    svg("path", { class: "tile", d: `M${outer}L${inner}z` }),
    ...(note ? [face(0, 1.95)] : [face(14, 1.8), caption]),
  );
}

function number(position) {
  return svg("text", { class: "number", ...course.centre(position, course.NUMBERS) }, position);
}

function arrow() {
  const { x, y } = course.centre(0, course.NUMBERS);
  return svg("path", { class: "arrow", d: `M${x + 18} ${y}h-36m6-5l-6 5 6 5` });
}

function lane() {
  const [from, to] = [course.span(0)[0] + 22, course.span(course.POSITIONS - 1)[1] - 22];
  const d = `M${course.trace(from, to, course.LANE)}`;
  return svg("path", { class: "lane", d, "stroke-width": course.LANE_WIDTH });
}

function infield() {
  const wedges = Array.from({ length: 18 }, (_, n) => {
    const far = (angle) => `${600 * Math.cos(angle)} ${600 * Math.sin(angle)}`;
    return `M0 0L${far(((n - 0.25) * Math.PI) / 9)}L${far(((n + 0.25) * Math.PI) / 9)}z`;
  });
  const rays = { class: "rays", d: wedges.join(""), transform: `translate(${WIDTH / 2} 322)` };
  return [
    svg("rect", { class: "infield", ...course.ring(course.INFIELD) }),
    svg("clipPath", { id: "infield" }, svg("rect", course.ring(course.INFIELD + 2))),
    svg("g", { "clip-path": "url(#infield)" }, svg("path", rays), ...bunting()),
  ];
}

/** Two swags of pennants across the top of the infield. */
function bunting() {
  const { x: left, y: top, width } = course.ring(course.INFIELD);
  const [reach, sag, pennants] = [width / 2, 30, 9];
  return [0, 1].flatMap((swag) => {
    const x = left + swag * reach;
    const string = `M${x} ${top}q${reach / 2} ${2 * sag} ${reach} 0`;
    const flags = Array.from({ length: pennants }, (_, n) => {
      const t = (n + 0.5) / pennants;
      const tilt = (Math.atan((4 * sag * (1 - 2 * t)) / reach) * 180) / Math.PI;
      return svg("path", {
        class: `festive-${(swag * pennants + n) % 5}`,
        d: "M-12 0h24L0 25z",
        transform: `translate(${x + t * reach} ${top + 4 * sag * t * (1 - t)}) rotate(${tilt})`,
      });
    });
    return [...flags, svg("path", { class: "string", d: string })];
  });
}

/** The same handful in each corner, mirrored and in other colours. */
function confetti() {
  const [spark, dot, streamer] = [star(4, 1, 0.36), star(12, 1, 1), "M-1-.3h2v.6h-2z"];
  const handful = [
    [star(5, 1, 0.5), 53, 53, 19, -18],
    [streamer, 97, 42, 9, 35],
    [dot, 126, 33, 4, 0],
    [spark, 152, 31, 7, 10],
    [spark, 40, 97, 11, 20],
    [dot, 78, 79, 3.5, 0],
    [streamer, 33, 130, 6.5, -50],
    [dot, 28, 158, 3, 0],
  ];
  return [0, 1, 2, 3].flatMap((corner) =>
    handful.map(([d, x, y, size, tilt], n) => {
      const place = `${corner % 2 ? WIDTH - x : x} ${corner > 1 ? HEIGHT - y : y}`;
      const transform = `translate(${place}) rotate(${tilt + 25 * corner}) scale(${size})`;
      return svg("path", { class: `festive-${n ? (n + corner) % 4 : 4}`, d, transform });
    }),
  );
}
