// Results components for any game: awards, the tally across games, the album link and the rematch button.
// The server builds their page data. A game's stylesheet imports /party/ending.css.

import { html } from "/static/dom.js";
import { icon } from "/static/icons.js";
import { createSeatBadge } from "./seat-badge.js";

/**
 * @typedef {{name: string, seat: number, icon: string, title: string, reason: string}} Award
 * @typedef {{name: string, wins: number, seat?: number}} WinCount
 * @typedef {{title: string, detail: string, teams: WinCount[], people: WinCount[]}} Tally
 * @typedef {{id: string, term: string, name: string, seat: number, favourite: string}} GalleryEntry
 * @typedef {{title: string, prompt: string, rows: GalleryEntry[]}} Gallery
 * @typedef {{awards: {title: string, rows: Award[]}, gallery: Gallery, tally: Tally | null, album: string}} Results
 * @typedef {object} PlayerResults Additional data that only this player's phone receives.
 * @property {number | null} award
 * @property {string[]} drawings
 * @property {string | null} vote
 * @property {{vote: string, voted: string, own: string}} labels
 * @typedef {(actionId: string) => unknown} SendAction
 */

/** @type {(title: string, className: string, ...content: (Element | string)[]) => HTMLElement} */
export const createTile = (title, className, ...content) =>
  html("section", { class: `tile-card ${className}` }, html("h3", {}, title), ...content);

/**
 * Mark `element` so that its text shrinks instead of being clipped.
 * @param {HTMLElement} element
 */
export function enableTextFit(element) {
  element.dataset.fit = "box";
  return element;
}

/** @type {(seat: number, name: string) => HTMLElement} */
export const createPlayerLabel = (seat, name) =>
  html("p", { class: "person" }, createSeatBadge(seat), html("bdi", { "data-fit": "width" }, name));

/** @type {(awards: Award[]) => HTMLElement} */
export function createAwardList(awards) {
  /** @param {Award} award */
  const createAwardCard = ({ name, seat, icon: iconName, title, reason }) =>
    html(
      "li",
      { class: "award", "data-fit": "box", "data-key": `${title}/${name}` },
      html("b", {}, icon(iconName), html("span", {}, title)),
      createPlayerLabel(seat, name),
      html("small", {}, reason),
    );
  return html("ul", { class: "awards" }, ...awards.map(createAwardCard));
}

/** @param {Tally} tally */
export function createTallyTile({ title, detail, teams, people }) {
  /** @param {WinCount} row */
  const createRow = ({ name, wins, seat }) =>
    html(
      "li",
      {},
      seat === undefined ? icon("finish") : createSeatBadge(seat),
      html("bdi", {}, name),
      html("b", {}, wins),
    );
  return enableTextFit(
    createTile(title, "evening", html("ul", {}, ...[...teams, ...people].map(createRow)), html("small", {}, detail)),
  );
}

/** @type {(results: Results, actions: {id: string, label: string}[], sendAction: SendAction) => HTMLElement[]} */
export function createResultActions({ album }, actions, sendAction) {
  const albumLink = html("a", { class: "button", href: "/album", download: "" }, album);
  const rematch = actions.find(({ id }) => id === "request_rematch");
  if (!rematch) return [albumLink];
  const rematchButton = html("button", { class: "button go", "data-key": "rematch" }, rematch.label);
  rematchButton.onclick = () => sendAction(rematch.id);
  return [albumLink, rematchButton];
}
