// Guest-submitted terms: their count, and the form that saves them as a deck.

import { render } from "/static/render.js";
import { _, ngettext } from "/static/texts.js";
import { getElement } from "./elements.js";
import { confirmAction } from "./messages.js";
import { invalidateResources } from "./resources.js";
import { sendCommand } from "./server.js";

/** @typedef {{total_count: number, dealt_count: number}} GuestTermCounts */

/** @param {GuestTermCounts} counts */
export function renderGuestDeck({ total_count, dealt_count }) {
  getElement("#guest-deck").hidden = !total_count;
  getElement("#guest-deck-name").defaultValue = _("Our party");
  const countText = ngettext(
    "{count} term, {dealt} dealt. They are gone after the party, unless you keep them.",
    "{count} terms, {dealt} dealt. They are gone after the party, unless you keep them.",
    total_count,
    { dealt: dealt_count },
  );
  render(getElement("#guest-count"), countText);
}

getElement("#guest-deck").onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  const consequence = _("They become an ordinary deck, without their authors. Do this after the last game.");
  if (!(await confirmAction(_("Keep the guests' terms?"), consequence, _("Keep them")))) return;
  const command = { type: "save_guest_terms", deck_name: getElement("#guest-deck-name").value };
  if (await sendCommand(command, _("Kept. The deck is on the board."))) invalidateResources();
};
