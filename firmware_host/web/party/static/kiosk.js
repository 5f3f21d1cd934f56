// Enables audio on the board's own HDMI output, where no user can click the sound toggle.

import { sound } from "./sounds.js";

/**
 * The kiosk browser, cog 0.18, has no setting that allows audio without a user gesture. WebKit allows it
 * while a microphone is open, so appliance/kiosk.py gives the browser a mock microphone.
 */
export async function startKioskSound() {
  if (location.search !== "?kiosk") return;
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
  if (!sound.on) await sound.toggle();
  for (const track of microphone.getTracks()) track.stop();
}
