// Backup and restore of the games, decks and settings.

import { html } from "/static/dom.js";
import { _, ngettext } from "/static/texts.js";
import { askForAuthorization } from "./backup-authorization.js";
import { getElement } from "./elements.js";
import { confirmAction } from "./messages.js";
import { fetchApi } from "./server.js";

const OBJECT_URL_LIFETIME_MS = 60000;
let isBusy = false;

/** @param {import("./system.js").Capabilities} capabilities */
export function renderBackup({ can_restore, is_installed }) {
  getElement("#restore").hidden = !can_restore;
  getElement("#restore-config").parentElement.hidden = !is_installed;
}

/**
 * @param {string} progressMessage
 * @param {() => Promise<string>} task Resolves to the result message.
 */
async function runWithStatus(progressMessage, task) {
  if (isBusy) return;
  isBusy = true;
  const statusElement = getElement("#backup-status");
  statusElement.className = "";
  statusElement.textContent = progressMessage;
  statusElement.textContent = await task().catch((error) => {
    statusElement.className = "warning";
    return error.message;
  });
  isBusy = false;
}

/** @param {string[]} warnings */
const formatWarnings = (warnings) =>
  warnings.length ? ` ${_("But: {warnings}.", { warnings: warnings.join("; ") })}` : "";

/** @param {Record<string, string>} headers */
async function downloadBackup(headers) {
  const response = await fetchApi("backup", { headers });
  const href = URL.createObjectURL(await response.blob());
  // Use the client's date: the board has no battery-backed clock.
  const name = `partyboard-${new Date().toLocaleDateString("sv")}.zip`;
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
  return _("Downloaded as {name}.", { name }) + formatWarnings(JSON.parse(response.headers.get("X-Warnings") ?? "[]"));
}

/** @type {(file: File, headers: Record<string, string>) => Promise<string>} */
async function restoreBackup(file, headers) {
  const path = `restore?config=${getElement("#restore-config").checked ? "yes" : "no"}`;
  const { games, decks, warnings } = await (await fetchApi(path, { method: "POST", body: file, headers })).json();
  const counts = {
    games: ngettext("{count} game", "{count} games", games),
    decks: ngettext("{count} deck", "{count} decks", decks),
  };
  const resultMessage = _("Restored {games} and {decks}.", counts) + formatWarnings(warnings);
  return `${resultMessage} ${_("The board starts again.")}`;
}

getElement("#download").onclick = async () => {
  const headers = await askForAuthorization();
  if (headers) await runWithStatus(_("Packing the backup…"), () => downloadBackup(headers));
};
getElement("#restore").onclick = () => getElement("#backup-file").click();
getElement("#backup-file").onchange = async () => {
  const [file] = getElement("#backup-file").files;
  const consequence = _(
    "It replaces all games, decks and settings, the PIN too. The board then restarts, and you may have to rejoin.",
  );
  if (file && (await confirmAction(_("Restore {file}?", { file: file.name }), consequence, _("Restore")))) {
    const headers = await askForAuthorization();
    if (headers) await runWithStatus(_("Checking the backup…"), () => restoreBackup(file, headers));
  }
  getElement("#backup-file").value = "";
};
