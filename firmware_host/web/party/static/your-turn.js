// Notifies the user of their turn with a banner, plus vibration and a chime where the phone supports them.

import { html } from "/static/dom.js";
import { _ } from "/static/texts.js";
import { play, sound } from "./sounds.js";

const VIBRATION_PATTERN_MS = [200, 100, 200];
const BANNER_MS = 2500;

const banner = document.body.appendChild(html("p", { id: "your-turn", role: "status" }));
let wasNotified = false;
let bannerTimer = 0;

/**
 * Notify once per turn: a phone that wakes or reconnects during the same turn is not notified again.
 * @param {boolean} isYourTurn
 * @param {boolean} isSoundEnabled Whether the board's sound is on.
 */
export function showTurnNotification(isYourTurn, isSoundEnabled) {
  document.body.classList.toggle("your-turn", isYourTurn);
  if (isYourTurn === wasNotified) return;
  wasNotified = isYourTurn;
  clearTimeout(bannerTimer);
  banner.textContent = isYourTurn ? _("Your turn!") : "";
  if (!isYourTurn) return;
  bannerTimer = setTimeout(() => {
    banner.textContent = "";
  }, BANNER_MS);
  if (navigator.vibrate && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate(VIBRATION_PATTERN_MS);
  if (isSoundEnabled) play("yourTurn");
}

// Browsers allow audio only after a user gesture, and suspend it again when the phone sleeps.
document.addEventListener("click", sound.resume, true);
