// Fishbowl on the TV: the bowl and the clock, the drawing or the guessed terms, and the scores.

import { updateCountdownPulse } from "/party/sounds.js";
import { html } from "/static/dom.js";
import { createDrawingView } from "/static/drawing.js";
import { render } from "/static/render.js";
import {
  createBowl,
  createClock,
  createModeIcon,
  createModeTitle,
  createPresenterLabel,
  createScoreList,
  createTermContent,
} from "./fishbowl-parts.js";

/**
 * @typedef {import("./fishbowl-parts.js").Page} Page
 * @typedef {import("./fishbowl-parts.js").Turn} Turn
 */

/** @type {(root: HTMLElement, frame: import("./fishbowl-parts.js").Frame) => (page: Page) => void} */
export function mountTvTurnView(root, { onDrawingChange }) {
  const drawingView = createDrawingView("");
  const content = html("div", { class: "content" });
  const table = root.appendChild(html("div", { class: "table" }, content, drawingView.element));
  onDrawingChange((points) => {
    drawingView.show(points);
    root.classList.toggle("has-drawing", points.length > 0);
  });

  return (page) => {
    const { phase, turn, rounds, teams } = page;
    root.dataset.phase = phase;
    table.hidden = !turn;
    updateCountdownPulse(turn && phase === "running" ? turn.clock : null);
    if (!turn) return;
    drawingView.element.setAttribute("aria-label", rounds[turn.round_index].name);
    render(
      content,
      html("div", { class: "heading" }, createPresenterLabel(turn)),
      phase === "review" ? createReview(page, turn) : createTurnPanel(page, turn),
      html("div", { class: "side" }, createRoundList(page, turn), createScoreList(teams, turn)),
    );
  };
}

/** @type {(page: Page, turn: Turn) => HTMLElement} */
function createTurnPanel({ phase, headline, detail, rounds }, turn) {
  const round = rounds[turn.round_index];
  const status = html(
    "div",
    { class: "status", "data-fit": "box" },
    createModeTitle(round),
    html("p", { class: "rule" }, round.rule),
    turn.clock ? createClock(turn.clock, phase === "running") : "",
    html("h2", {}, phase === "running" ? "" : headline),
    html("p", { class: "detail" }, detail),
  );
  return html("div", { class: "turn" }, createBowl(turn), status);
}

/** @type {(page: Page, turn: Turn) => HTMLElement} */
function createReview({ headline, detail }, turn) {
  const slips = turn.guessed_terms.map((term) =>
    html("li", { class: term.is_credited ? "slip" : "slip taken-back" }, ...createTermContent(term)),
  );
  return html(
    "div",
    { class: "review" },
    html("h2", {}, headline),
    html("ul", { "data-fit": "box" }, ...slips),
    html("p", { class: "detail" }, detail),
  );
}

/** @type {(page: Page, turn: Turn) => HTMLElement} */
function createRoundList({ rounds }, turn) {
  const icons = rounds.map(({ mode }, index) =>
    html("span", { class: index === turn.round_index ? "step active" : "step" }, createModeIcon(mode)),
  );
  return html("div", { class: "rounds" }, html("p", {}, turn.round_label), html("div", {}, ...icons));
}
