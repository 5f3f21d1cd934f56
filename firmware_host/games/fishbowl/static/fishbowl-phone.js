// Fishbowl on a phone. The page's actions determine its buttons.

import { createDrawingPad } from "/party/pad.js";
import { html } from "/static/dom.js";
import { createDrawingView } from "/static/drawing.js";
import { icon } from "/static/icons.js";
import { render } from "/static/render.js";
import {
  createBowl,
  createClock,
  createModeTitle,
  createPresenterLabel,
  createScoreList,
  createTermContent,
} from "./fishbowl-parts.js";

/**
 * @typedef {import("./fishbowl-parts.js").Page} Page
 * @typedef {import("./fishbowl-parts.js").Turn} Turn
 * @typedef {import("./fishbowl-parts.js").Frame} Frame
 */

/** @type {(root: HTMLElement, frame: Frame) => (page: Page) => void} */
export function mountPhoneTurnView(root, frame) {
  const [header, content, footer] = ["header", "content", "footer"].map((name) => html("div", { class: name }));
  const [pad, drawingView] = [createDrawingPad(frame), createDrawingView("")];
  root.append(header, content, pad.element, html("div", { class: "paper copy" }, drawingView.element), footer);
  frame.onDrawingChange((points) => {
    drawingView.show(points);
    root.classList.toggle("has-drawing", points.length > 0);
  });

  return (page) => {
    const { phase, turn, actions } = page;
    root.dataset.phase = phase;
    root.classList.toggle("has-pen", Boolean(page.pen));
    root.classList.toggle("has-secret", Boolean(page.secret));
    pad.update(page.pen);
    if (!turn) {
      for (const container of [header, content, footer]) render(container);
      return;
    }
    drawingView.element.setAttribute("aria-label", page.rounds[turn.round_index].name);
    const buttons = actions.filter(({ style }) => style !== "custom").map((action) => createButton(action, frame));
    render(header, createStatus(page, turn), turn.clock && createClock(turn.clock, phase === "running"));
    render(content, ...createContent(page, turn, frame));
    render(footer, html("div", { class: "buttons" }, ...buttons), createScoreList(page.teams, turn));
  };
}

/** @type {(page: Page, turn: Turn) => HTMLElement} */
function createStatus({ phase, role, headline, rounds }, turn) {
  const title = phase === "review" || phase === "paused" ? headline : role || headline;
  return html(
    "div",
    { class: "status" },
    html("h2", {}, title),
    createPresenterLabel(turn),
    createModeTitle(rounds[turn.round_index]),
  );
}

/** @type {(page: Page, turn: Turn, frame: Frame) => HTMLElement[]} */
function createContent({ phase, detail, secret, rounds, actions }, turn, { send }) {
  const rule = html("p", { class: "rule" }, rounds[turn.round_index].rule);
  if (secret) {
    const attributes = { class: "secret slip", "data-fit": "box", "aria-live": "assertive" };
    return [rule, html("div", attributes, ...createTermContent(secret))];
  }
  const detailText = html("p", { class: "detail" }, detail);
  if (phase !== "review") return [rule, detailText, createBowl(turn)];
  const slips = turn.guessed_terms.map((term, position) => {
    const actionId = `term:${position}`;
    const className = term.is_credited ? "slip" : "slip taken-back";
    const attributes = { class: className, role: "checkbox", "aria-checked": term.is_credited, "data-key": actionId };
    const button = html("button", attributes, html("i", { class: "tick" }), ...createTermContent(term));
    button.disabled = !actions.some(({ id }) => id === actionId);
    button.onclick = () => send(actionId);
    return button;
  });
  return [detailText, html("div", { class: "review" }, ...slips)];
}

/** @type {(action: import("./fishbowl-parts.js").Action, frame: Frame) => HTMLElement} */
function createButton({ id, label, value, style, icon: iconName }, { send }) {
  const content = [iconName ? icon(iconName) : "", value ? `${label} ${value}` : label];
  const button = html("button", { class: `button ${style}`, "data-key": id }, ...content);
  button.onclick = () => send(id);
  return button;
}
