// The list of the decks on the board.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { _, ngettext } from "/static/texts.js";
import { createButton, createTitle, getElement } from "./elements.js";
import { confirmAction } from "./messages.js";
import { getResource, invalidateResources } from "./resources.js";
import { sendCommand } from "./server.js";

/**
 * @typedef {{name: string, title: string, term_count: number, is_adult: boolean, is_user_deck: boolean,
 *   is_damaged: boolean}} Deck `name` is empty if the file's header is unreadable.
 */

/** @param {string} name */
async function removeDeck(name) {
  if (!(await confirmAction(_("Remove “{name}”?", { name }), _("The board keeps no copy."), _("Remove it")))) return;
  if (await sendCommand({ type: "remove_deck", name }, _("Removed “{name}”.", { name }))) {
    getElement("#deck-list-title").focus();
  }
  invalidateResources();
}

/** @param {Deck} deck */
function formatSubtitle({ term_count, is_user_deck, is_damaged }) {
  if (is_damaged) return _("Damaged. Add the deck again.");
  return is_user_deck
    ? ngettext("{count} term", "{count} terms", term_count)
    : ngettext("{count} term, comes with the board", "{count} terms, comes with the board", term_count);
}

/** @type {(deck: Deck, index: number) => HTMLElement} */
function createDeckRow(deck, index) {
  const { name, title, is_adult, is_user_deck, is_damaged } = deck;
  const titleElement = createTitle(title, formatSubtitle(deck), is_adult && is_user_deck);
  titleElement.classList.toggle("warning", is_damaged);
  const buttons =
    is_user_deck && name ? [createButton(_("Remove"), _("Remove {name}", { name }), () => removeDeck(name))] : [];
  return html("li", { "data-key": name || `unreadable:${index}` }, titleElement, ...buttons);
}

/** @param {boolean} isVisible The list is loaded only while its section is visible. */
export function renderDeckList(isVisible) {
  const { data: decks = [], errorMessage = "" } = isVisible ? getResource("decks") : {};
  const errorRow = errorMessage && html("li", { class: "note" }, errorMessage);
  render(getElement("#deck-list"), ...decks.map(createDeckRow), errorRow);
}
