// Components that Fishbowl's TV, phone and lesson pages share.

import { createSeatBadge } from "/party/seat-badge.js";
import { html, svg } from "/static/dom.js";
import { symbol } from "/static/icons.js";

/**
 * @typedef {{text: string, picture_url: string | null, author_label: string, is_credited: boolean}} Term
 * @typedef {{team: number, name: string, score: number, round_scores: number[]}} Team
 * @typedef {{mode: string, name: string, rule: string}} Round
 * @typedef {{left: number, of: number}} Clock
 * @typedef {{id: string, label: string, value: string, style: string, icon: string | null}} Action
 * @typedef {object} Turn
 * @property {number} team
 * @property {string} presenter_label
 * @property {number} round_index
 * @property {string} round_label
 * @property {number} points
 * @property {number} bowl_count
 * @property {string} bowl_label
 * @property {Clock | null} clock
 * @property {Term[]} guessed_terms
 * @typedef {object} Page
 * @property {"ready" | "running" | "paused" | "review" | "won"} phase
 * @property {string} headline
 * @property {string} detail
 * @property {Team[]} teams
 * @property {Round[]} rounds
 * @property {number[]} winners
 * @property {Turn | null} turn
 * @property {Action[]} actions
 * @property {string} [role]
 * @property {Term} [secret]
 * @property {import("/party/pad.js").PadLabels} [pen]
 * @typedef {import("/party/pad.js").Frame & {send: (actionId: string) => unknown}} Frame
 */

const URGENT_SECONDS = 5;
const SLIP_COLOURS = ["#fff4dc", "#ffc93c", "#ecd9b0", "#7fdcff"];
const SLIPS_PER_ROW = [4, 6, 7, 7, 7, 8, 7, 7, 7]; // from the bottom; 60 in total
const BOWL_PATH = "M-42-62A74 74 0 0 0-26 70h52A74 74 0 0 0 42-62z";

/** @type {(mode: string, attributes?: object) => Element} */
export function createModeSymbol(mode, attributes = {}) {
  if (mode !== "one-word") return symbol(mode, attributes);
  const bubble = symbol("explain", attributes);
  bubble.lastChild.replaceWith(svg("path", { class: "cut-line", d: "M-2.2-4.2L.4-6V2M-2.4 2h5.4" }));
  return bubble;
}

/** @param {string} mode */
export const createModeIcon = (mode) =>
  svg("svg", { class: "icon", viewBox: "-12 -12 24 24", "aria-hidden": true }, createModeSymbol(mode));

/**
 * Create a glass bowl of radius 74 about the origin, with one paper slip for each term.
 * @param {number} termCount
 */
export function createBowlShapes(termCount) {
  const positions = SLIPS_PER_ROW.flatMap((count, row) =>
    Array.from({ length: count }, (_, column) => [(column - (count - 1) / 2) * 15, 56 - row * 12]),
  );
  const slips = positions.slice(0, termCount).map(([x, y], index) => {
    const transform = `translate(${x} ${y}) rotate(${((index * 47) % 80) - 40})`;
    const fill = SLIP_COLOURS[(index * 3) % SLIP_COLOURS.length];
    return svg("rect", { x: -11, y: -5, width: 22, height: 10, rx: 2, fill, stroke: "#1d2140", transform });
  });
  const outline = { fill: "none", stroke: "#bfe9ff", "stroke-width": 4, "stroke-linecap": "round" };
  return [
    svg("path", { d: BOWL_PATH, fill: "#7fdcff", opacity: 0.16 }),
    ...slips,
    svg("path", { d: `${BOWL_PATH}M-50-62H50`, ...outline }),
    svg("path", { d: "M-54-22A58 58 0 0 1-40-44", ...outline, opacity: 0.6 }),
  ];
}

/** @param {Turn} turn */
export const createBowl = ({ bowl_count: count, bowl_label: label }) =>
  html(
    "div",
    { class: "bowl" },
    svg("svg", { viewBox: "-84 -68 168 144", "aria-hidden": true }, ...createBowlShapes(count)),
    html("p", {}, label),
  );

/** @type {(clock: Clock, isRunning: boolean) => HTMLElement} */
export function createClock({ left, of }, isRunning) {
  const bar = html("i");
  bar.style.setProperty("--share", String(left / of));
  const className = isRunning && left <= URGENT_SECONDS ? "clock urgent" : "clock";
  return html("div", { class: className, role: "timer" }, html("b", {}, left), html("div", { class: "bar" }, bar));
}

/** @param {Round} round */
export const createModeTitle = ({ mode, name }) =>
  html("p", { class: "mode" }, createModeIcon(mode), html("b", { "data-fit": "width" }, name));

/** @param {Turn} turn */
export const createPresenterLabel = ({ team, presenter_label: label }) =>
  html("p", { class: "presenter" }, createSeatBadge(team), html("span", { "data-fit": "width" }, label));

/** @param {Term} term */
export const createTermContent = ({ text, picture_url: pictureUrl, author_label: authorLabel }) => [
  ...(pictureUrl ? [html("img", { src: pictureUrl, alt: "" })] : []),
  html("span", { class: "term" }, html("bdi", {}, text), ...(authorLabel ? [html("small", {}, authorLabel)] : [])),
];

/** @type {(teams: Team[], turn: Turn) => HTMLElement} */
export function createScoreList(teams, turn) {
  const rows = teams.map(({ team, name, score }) =>
    html(
      "li",
      { "data-seat": team, class: team === turn.team ? "team active" : "team" },
      createSeatBadge(team),
      html("bdi", { "data-fit": "width" }, name),
      html("span", { class: "points" }, team === turn.team && turn.points > 0 ? `+${turn.points}` : ""),
      html("b", {}, score),
    ),
  );
  return html("ol", { class: "scores" }, ...rows);
}
