// Past games, each with its turns, its record and its album.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { spaceKinds } from "/static/track.js";
import { createNote, createPiece, createTitle, getElement } from "./elements.js";
import { renderOldDrawings } from "./old-drawings.js";
import { getResource } from "./resources.js";

/**
 * @typedef {{id: number, title: string, started: number, adult: boolean, in_play: boolean, standing: string,
 *   positions: number[] | null, teams: string[]}} PastGame
 * @typedef {{team: number, presenter: string | null, author: string | null, term: string | null,
 *   mode: string | null, guesser: number | null, seconds: number | null, foul: boolean}} Turn
 * @typedef {{team: number, position: number, change: number}} Piece
 * @typedef {{turn: Turn | null, correction: string, pieces: Piece[]}} HistoryRow
 */

const PAGE_SIZE = 20;
const MAX_GAME_COUNT = 1000;
const FINISH_POSITION = 33;

let requestedCount = PAGE_SIZE;
/** @type {number | null} The index of the game that gets the focus once it has loaded. */
let indexToFocus = null;
/** @type {Set<number>} */
const expandedGameIds = new Set();

/** @param {number} timestamp In seconds since the epoch. */
const formatDate = (timestamp) =>
  new Date(timestamp * 1000).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

/** @type {(team: number, name: string) => HTMLElement} */
const createTeamLabel = (team, name) => html("span", { class: "team" }, createPiece(team), html("bdi", {}, name));

/** @type {(turn: Turn, teamNames: string[]) => HTMLElement} */
function createTurnRow({ team, presenter, author, term, mode, guesser, seconds, foul }, teamNames) {
  const duration = seconds === null ? "" : html("small", {}, _("in {seconds} s", { seconds: Math.round(seconds) }));
  const guessResult = guesser === null ? [_("Nobody")] : [createTeamLabel(guesser, teamNames[guesser]), duration];
  const termDetails = [Reflect.get(spaceKinds(), `grey-${mode}`)?.name, author && _("from {author}", { author })];
  return html(
    "tr",
    {},
    html("td", {}, createTeamLabel(team, presenter ?? teamNames[team])),
    html("td", {}, createTitle(term ?? _("A printed card"), termDetails.filter(Boolean).join(", "))),
    html("td", {}, ...(foul ? [_("Foul")] : guessResult)),
  );
}

/** @type {(piece: Piece, teamNames: string[]) => HTMLElement} */
function createPositionLabel({ team, position, change }, teamNames) {
  const description = _("{team} on space {position}", { team: teamNames[team], position });
  return html(
    "span",
    { class: "team" },
    createPiece(team),
    html("span", { class: "unseen" }, description),
    html("span", { "aria-hidden": "true" }, String(position)),
    change ? html("b", {}, change > 0 ? `(+${change})` : `(−${-change})`) : "",
  );
}

/**
 * Create the rows for one line of the record: its turn, its correction, and the positions after it.
 * @type {(row: HistoryRow, teamNames: string[]) => HTMLElement}
 */
function createRowGroup({ turn, correction, pieces }, teamNames) {
  /** @type {(className: string, ...content: (Element | string)[]) => HTMLElement} */
  const createWideRow = (className, ...content) =>
    html("tr", {}, html("td", { colspan: 3, class: className }, ...content));
  return html(
    "tbody",
    {},
    turn ? createTurnRow(turn, teamNames) : "",
    correction && createWideRow("correction", correction),
    createWideRow("positions", ...pieces.map((piece) => createPositionLabel(piece, teamNames))),
  );
}

/** @param {PastGame} game */
function createTurnTable({ id, teams }) {
  const { data, errorMessage } = getResource(`history/${id}/turns`);
  const rows = /** @type {HistoryRow[] | undefined} */ (data);
  if (!rows) return errorMessage ? createNote(errorMessage) : "";
  if (!rows.length) return createNote(_("No turn was played."));
  const headings = [_("Presented by"), _("Term"), _("Guessed by")].map((text) => html("th", { scope: "col" }, text));
  const rowGroups = rows.map((row) => createRowGroup(row, teams));
  return html("table", {}, html("thead", {}, html("tr", {}, ...headings)), ...rowGroups);
}

/**
 * Create the collapsed list of turns, which loads when it is expanded.
 * @param {PastGame} game
 */
function createTurnDetails(game) {
  const ontoggle = (/** @type {Event} */ event) => {
    const details = /** @type {HTMLDetailsElement} */ (event.currentTarget);
    if (!details.isConnected) return;
    if (details.open) expandedGameIds.add(game.id);
    else expandedGameIds.delete(game.id);
    renderHistory(true);
  };
  const content = expandedGameIds.has(game.id) ? createTurnTable(game) : "";
  return Object.assign(html("details", {}, html("summary", {}, _("Turns")), content), { ontoggle });
}

/** @type {(positions: number[], teamNames: string[]) => HTMLElement} */
function createPositionChart(positions, teamNames) {
  const rows = positions.map((position, team) => {
    const bar = html("span", { class: "bar", "data-team": team });
    bar.style.setProperty("--share", String(position / FINISH_POSITION));
    const description = _("{team} on space {position}", { team: teamNames[team], position });
    const label = html("span", { "aria-hidden": "true" }, String(position));
    return html("span", {}, createPiece(team), html("span", { class: "unseen" }, description), bar, label);
  });
  return html("div", { class: "race" }, ...rows);
}

/** @param {number} id */
function createDownloadLinks(id) {
  /** @type {(file: string, text: string, label: string) => HTMLElement} */
  const createLink = (file, text, label) =>
    html("a", { class: "button", href: `/host/api/history/${id}/${file}`, download: "", "aria-label": label }, text);
  return html(
    "div",
    { class: "downloads" },
    createLink("record", _("Record"), _("Record of game {id}, to download", { id })),
    createLink("album", _("Album"), _("Album of game {id}, to download", { id })),
  );
}

/** @param {PastGame} game */
function createGameRow(game) {
  const { id, title, started, adult, in_play, standing, positions, teams } = game;
  return html(
    "li",
    { "data-key": id },
    createTitle(`${title}: ${standing}`, _("Game {id} · {date}", { id, date: formatDate(started) }), adult),
    ...(positions ? [createPositionChart(positions, teams)] : []),
    ...(in_play ? [] : [createDownloadLinks(id)]),
    ...(positions && !in_play ? [createTurnDetails(game)] : []),
  );
}

/** @param {boolean} isVisible The history is loaded only while its section is visible. */
export function renderHistory(isVisible) {
  const { data, errorMessage = "" } = isVisible ? getResource(`history?count=${requestedCount}`) : {};
  const games = /** @type {PastGame[]} */ (data?.games ?? []);
  // A row that is removed is collapsed when it returns.
  for (const id of expandedGameIds) if (!games.some((game) => game.id === id)) expandedGameIds.delete(id);
  render(getElement("#games"), ...games.map(createGameRow));
  const emptyMessage = data && !games.length ? _("No games to show yet.") : errorMessage;
  render(getElement("#no-games"), emptyMessage);
  getElement("#no-games").hidden = !emptyMessage;
  getElement("#older").parentElement.hidden = !data?.more || games.length >= MAX_GAME_COUNT;
  renderOldDrawings(isVisible);
  if (indexToFocus !== null && indexToFocus < games.length) {
    getElement("#games").children[indexToFocus].querySelector("a")?.focus();
    indexToFocus = null;
  }
}

getElement("#older").onclick = () => {
  indexToFocus = requestedCount;
  requestedCount = Math.min(requestedCount + PAGE_SIZE, MAX_GAME_COUNT);
  renderHistory(true);
};
