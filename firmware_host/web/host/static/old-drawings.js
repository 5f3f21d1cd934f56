// The offer to free disk space by deleting the drawings of old games.

import { render } from "/static/render.js";
import { _, ngettext } from "/static/texts.js";
import { getElement } from "./elements.js";
import { confirmAction, showNotification } from "./messages.js";
import { getResource, invalidateResources } from "./resources.js";
import { fetchApi, getErrorMessage } from "./server.js";

/** @typedef {{last_game_id: number, drawing_count: number, size_bytes: number}} OldDrawings */

const MIB = 2 ** 20;

/** @param {OldDrawings} drawings */
function formatSummary({ last_game_id, drawing_count, size_bytes }) {
  const size = Math.max(0.1, size_bytes / MIB).toLocaleString(document.documentElement.lang, {
    maximumFractionDigits: 1,
  });
  const drawings = ngettext("{count} drawing", "{count} drawings", drawing_count);
  return _("{drawings} ({size} MiB), up to game {id}.", { drawings, size, id: last_game_id });
}

/** @param {OldDrawings} drawings */
async function deleteDrawings(drawings) {
  const consequence = `${formatSummary(drawings)} ${_("The games and their results stay. Only a backup can bring the drawings back.")}`;
  if (!(await confirmAction(_("Delete the old drawings?"), consequence, _("Delete")))) return;
  try {
    await fetchApi("old-drawings/delete", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ last_game_id: drawings.last_game_id }),
    });
    showNotification(_("The old drawings are deleted."));
  } catch (error) {
    showNotification(getErrorMessage(error), true);
  }
  invalidateResources();
}

/** @param {boolean} isVisible Whether the history section is visible. */
export function renderOldDrawings(isVisible) {
  /** @type {OldDrawings | undefined} */
  const drawings = isVisible ? getResource("old-drawings").data : undefined;
  getElement("#old-drawings").hidden = !drawings?.drawing_count;
  if (!drawings) return;
  render(getElement("#old-drawings-summary"), formatSummary(drawings));
  getElement("#delete-drawings").onclick = () => deleteDrawings(drawings);
}
