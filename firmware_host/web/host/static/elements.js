// Element lookup, and the elements that several sections of the host's page use.

import { html } from "/static/dom.js";
import { icon, TEAM_SHAPES } from "/static/icons.js";

/** The parent of all sections. main.js detaches it from the document while adult content must be hidden. */
export const sectionContainer = /** @type {HTMLElement} */ (document.getElementById("sections"));

/**
 * Return the first element that matches `selector`, even if `sectionContainer` is detached.
 * @param {string} selector
 * @returns {any}
 */
export const getElement = (selector) => sectionContainer.querySelector(selector) ?? document.querySelector(selector);

/** @param {number} team */
export const createPiece = (team) => html("span", { class: "piece", "data-team": team }, icon(TEAM_SHAPES[team]));

/** @type {(text: string, accessibleName: string, onclick: () => unknown) => HTMLElement} */
export const createButton = (text, accessibleName, onclick) =>
  Object.assign(html("button", { "aria-label": accessibleName }, text), { onclick });

/**
 * Create a bold `title` above a smaller `subtitle`.
 * @param {string} title
 * @param {string} subtitle
 */
export function createTitle(title, subtitle, isAdult = false) {
  const badge = isAdult ? [" ", html("span", { class: "badge" }, "18+")] : [];
  const heading = html("b", {}, html("bdi", {}, title), ...badge);
  return html("span", { class: "titled" }, heading, " ", html("small", {}, subtitle));
}

/** @param {string} text */
export const createNote = (text) => html("p", { class: "note" }, text);
