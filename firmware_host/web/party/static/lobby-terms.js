// Terms submitted by this guest. The server never echoes their text, so only this page has it.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { connection } from "./session.js";
import { renderWithTapGuard } from "./taps.js";

/** @typedef {{pending_ids: string[], max_count: number, max_length: number}} GuestTerms */

const getElement = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const termInput = /** @type {HTMLInputElement} */ (getElement("term"));

/** @type {Map<string, string>} */
const termTextsById = new Map();
/** @type {GuestTerms | undefined} */
let terms;
let isSending = false;

/**
 * Show the terms form with the lobby or, during a game, with the seat selection form. Never hide it during typing.
 * @param {GuestTerms | undefined} latestTerms
 */
export function showTerms(latestTerms) {
  terms = latestTerms;
  const form = getElement("terms");
  const isTyping = form.contains(document.activeElement) && termInput.value !== "";
  const isHidden = !terms || (getElement("lobby").hidden && getElement("seating").hidden && !isTyping);
  if (form.hidden !== isHidden) {
    // The form is above the game, so hiding it moves the game's controls.
    const change = { isLocal: false, hasVersionChanged: false };
    renderWithTapGuard(getElement("stage"), () => form.toggleAttribute("hidden", isHidden), change);
  }
  if (!terms) return;
  termInput.maxLength = terms.max_length;
  getElement("new-term").hidden = terms.pending_ids.length >= terms.max_count;
  render(getElement("term-count"), `${terms.pending_ids.length}/${terms.max_count}`);
  render(getElement("own-terms"), ...terms.pending_ids.map(createTermRow));
}

/** Clear the list of submitted terms on disconnect. The input keeps its text and focus. */
export function clearTermList() {
  render(getElement("own-terms"));
}

/** @param {string} id */
function createTermRow(id) {
  const text = termTextsById.get(id) ?? _("Secret term");
  const label = _("Take back: {term}", { term: text });
  const button = html("button", { type: "button", "data-key": id, "aria-label": label }, "✕");
  // Ignore the second click of a double tap, which would remove the term that moves into this row.
  button.onclick = (/** @type {MouseEvent} */ event) =>
    event.detail < 2 && connection.send({ type: "remove_term", term_id: id });
  return html("li", { "data-key": id }, html("bdi", {}, text), button);
}

getElement("terms").onsubmit = async (event) => {
  event.preventDefault();
  const [text, previousIds] = [termInput.value.trim(), terms?.pending_ids ?? []];
  if (isSending || !text) return;
  isSending = true;
  await connection.request({ type: "add_term", text });
  isSending = false;
  const id = terms?.pending_ids.find((id) => !previousIds.includes(id));
  if (!id) return;
  termTextsById.set(id, text);
  if (termInput.value.trim() === text) termInput.value = "";
  showTerms(terms);
  termInput.focus();
};
