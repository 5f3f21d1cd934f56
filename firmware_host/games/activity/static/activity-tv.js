// Activity on the TV: the track, the turn in its middle, and the teams beside it.

import { createSeatBadge } from "/party/seat-badge.js";
import { html } from "/static/dom.js";
import { createDrawingView } from "/static/drawing.js";
import { icon } from "/static/icons.js";
import { drawTrack } from "/static/track.js";
import { countdown, fitted, modeTitle, progress, revealedTerm, text } from "./activity-parts.js";
import { pieces } from "./activity-pieces.js";
import { tension } from "./activity-tension.js";

export function tv(root, { render, onDrawingChange }) {
  const [board, top, bottom] = [text("div", "board"), text("div", "top"), text("div", "bottom")];
  const side = html("div", { class: "side", "data-fit": "box" });
  const [clock, men, ink, buildUp] = [countdown(), pieces(), createDrawingView(""), tension(root)];
  const paper = ink.element;
  const table = text("div", "table", board, paper, html("div", { class: "middle", "data-fit": "box" }, top, clock.element, bottom));
  root.append(table, side);

  let track = "";
  onDrawingChange((points) => {
    ink.show(points);
    root.classList.toggle("inked", points.length > 0);
  });

  return (page) => {
    root.dataset.phase = page.phase;
    table.hidden = side.hidden = page.phase === "won";
    const wanted = `${document.documentElement.lang} ${page.track}`;
    if (wanted !== track) {
      track = wanted;
      const course = drawTrack(page.track);
      course.append(men.element);
      render(board, course);
    }
    if (page.mode) paper.setAttribute("aria-label", page.mode.name);
    men.update(page, buildUp(page));
    clock.update(page);
    const [above, below] = middle(page);
    render(top, ...above);
    render(bottom, ...below);
    render(side, whoseTurn(page), html("ol", {}, ...page.teams.map((team) => standing(team, page))));
  };
}

/** What stands above the countdown, and what below. */
function middle(page) {
  const { phase, headline, detail, mode, definition, turn, why, space } = page;
  const fouls = mode && text("p", "fouls", icon("close"), mode.fouls);
  const [title, more] = [text("h2", "headline", headline), text("p", "detail", detail)];
  const newSpace = space && text("p", "new-space", space);
  switch (phase) {
    case "ready":
      return [[more, modeTitle(mode)], [fouls, newSpace]];
    case "winding":
    case "running":
      return [[modeTitle(mode)], [fouls]];
    case "paused":
      return [[title], []];
    case "result":
      return [[title, ...revealedTerm(page)], [definition && text("p", "definition", definition), why && text("p", "why", why), more]];
    case "pick":
      return [[createSeatBadge(turn.team), title], [more, newSpace]];
    default:
      return [[title], [more]];
  }
}

function whoseTurn({ turn, teams, time_left: timeLeft }) {
  const { name } = teams.find(({ team }) => team === turn.team) || { name: "" };
  return html(
    "section",
    { class: "whose", "data-seat": turn.team },
    text("h2", "", createSeatBadge(turn.team), fitted("span", "name", name)),
    fitted("p", "presenter", turn.presenter),
    text("p", turn.open ? "who open" : "who", turn.who),
    ...(turn.last ? [text("p", "who open", turn.last)] : []),
    ...(timeLeft ? [text("p", "who", timeLeft)] : []),
  );
}

function standing({ team, name, position }, { hit = [] }) {
  const row = { "data-seat": team, class: hit.includes(team) ? "hit" : "" };
  return html("li", row, createSeatBadge(team), fitted("span", "name", name), html("b", {}, position), progress(position));
}
