// Notifications, the confirmation dialog, and the message that is shown while the page is disconnected.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { getElement } from "./elements.js";

const NOTIFICATION_DURATION_MS = 4000;
const ERROR_DURATION_MS = 10000;

let notificationTimer = 0;
let offlineReason = "";

/** @param {string} text Empty to remove the current notification. */
export function showNotification(text, isError = false) {
  render(getElement("#notification"), text && html("p", isError ? { class: "error" } : {}, text));
  clearTimeout(notificationTimer);
  const durationMs = isError ? ERROR_DURATION_MS : NOTIFICATION_DURATION_MS;
  if (text) notificationTimer = setTimeout(() => showNotification(""), durationMs);
}

/**
 * Open the confirmation dialog, and resolve to whether the user confirmed.
 * @type {(question: string, consequence: string, confirmLabel: string) => Promise<boolean>}
 */
export function confirmAction(question, consequence, confirmLabel) {
  const dialog = getElement("#confirmation");
  renderConfirmation(question, consequence, confirmLabel);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      if (!dialog.open) renderConfirmation("", "", "");
      resolve(dialog.returnValue === "yes");
    };
  });
}

/** @type {(question: string, consequence: string, confirmLabel: string) => void} */
function renderConfirmation(question, consequence, confirmLabel) {
  render(getElement("#question"), question);
  render(getElement("#consequence"), consequence);
  render(getElement("#confirm"), confirmLabel);
}

/** Cancel the confirmation dialog and remove the notification. Either may name adult content. */
export function clearMessages() {
  getElement("#confirmation").close();
  renderConfirmation("", "", "");
  showNotification("");
}

/** @param {string} reason Replaces the default offline message until the next connection. */
export function setOfflineReason(reason) {
  offlineReason = reason;
}

/** @param {boolean} isOffline */
export function renderOfflineMessage(isOffline) {
  const defaultMessage = _("The board does not answer. Is it on, with Phones switched on?");
  render(getElement("#offline"), isOffline && (offlineReason || defaultMessage));
  getElement("#offline").hidden = !isOffline;
}
