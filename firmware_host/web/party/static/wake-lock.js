// Keeps the screen on during a game.
//
// The Wake Lock API requires HTTPS or localhost, and a board on a home network has neither. Browsers also
// keep the screen on during a video, so the fallback plays a blank one behind the page. Apple's WebKit does so only
// if the video has an audio track, is not muted and does not loop (HTMLMediaElement::shouldDisableSleep).
//
// blank.mp4 is ten seconds of black and silence:
//   ffmpeg -f lavfi -i color=black:64x64:1 -f lavfi -i anullsrc=mono:44100 -t 10 -c:v libx264 -profile:v baseline \
//     -pix_fmt yuv420p -c:a aac -fflags +bitexact -movflags +faststart blank.mp4

const REWIND_AFTER_SECONDS = 5;

const hasWakeLockApi = "wakeLock" in navigator;
// Other browsers accept a muted video, which needs no tap and leaves the guest's music playing.
const needsAudio = navigator.vendor.startsWith("Apple");
const video = hasWakeLockApi ? null : createBlankVideo();

/** @type {(() => void) | null} */
let releaseWakeLock = null;
let isRequested = false;

function acquireWakeLock() {
  const lock = navigator.wakeLock.request("screen").catch(() => null); // rejected on low battery
  return () => void lock.then((sentinel) => (sentinel ? sentinel.release() : null));
}

function createBlankVideo() {
  const properties = { id: "awake", src: "/party/blank.mp4", muted: !needsAudio, playsInline: true };
  const element = Object.assign(document.createElement("video"), properties);
  element.setAttribute("aria-hidden", "true");
  element.ontimeupdate = () => {
    if (element.currentTime > REWIND_AFTER_SECONDS) element.currentTime = 0;
  };
  // An unmuted video may start without a tap only if a tap has started it before, so taps in the lobby count too.
  const playAfterTap = () => {
    if (element.paused) element.play().catch(() => {});
    if (!element.isConnected) element.pause();
  };
  for (const eventType of ["click", "touchend"]) document.addEventListener(eventType, playAfterTap, true);
  // An ambient session mixes with the guest's music instead of stopping it.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = "ambient";
  return element;
}

/** @param {HTMLVideoElement} element */
function playBlankVideo(element) {
  document.body.append(element);
  element.play().catch(() => {}); // the next tap retries
  return () => {
    element.pause();
    element.remove();
  };
}

function syncWakeLock() {
  const isNeeded = isRequested && !document.hidden;
  if (isNeeded && !releaseWakeLock) releaseWakeLock = video ? playBlankVideo(video) : acquireWakeLock();
  if (!isNeeded && releaseWakeLock) {
    releaseWakeLock();
    releaseWakeLock = null;
  }
}

/** @param {boolean} isEnabled */
export function setWakeLock(isEnabled) {
  isRequested = isEnabled;
  syncWakeLock();
}

document.addEventListener("visibilitychange", syncWakeLock);
