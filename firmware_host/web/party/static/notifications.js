// Short messages: a visible notification, and text for screen readers.

import { render } from "/static/render.js";

const NOTIFICATION_MS = 4000;

const liveRegion = /** @type {HTMLElement} */ (document.getElementById("spoken"));
const notificationBanner = /** @type {HTMLElement} */ (document.getElementById("news"));
let notificationTimer = 0;
let persistentText = "";

/** @param {string} text Read by a screen reader, unless it equals the previous text. */
export function announce(text) {
  render(liveRegion, text);
}

/** @param {string} text Shown for NOTIFICATION_MS. An empty string removes the notification. */
export function showNotification(text) {
  render(notificationBanner); // so that a screen reader also reads a repeated notification
  render(notificationBanner, text);
  clearTimeout(notificationTimer);
  notificationTimer = setTimeout(showPersistentText, NOTIFICATION_MS);
}

/** @param {string} text Shown until it is changed, except during another notification. May be empty. */
export function setPersistentNotification(text) {
  if (text === persistentText) return;
  persistentText = text;
  if (!notificationTimer) showPersistentText();
}

function showPersistentText() {
  notificationTimer = 0;
  render(notificationBanner, persistentText);
}
