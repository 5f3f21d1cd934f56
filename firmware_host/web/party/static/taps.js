// Guards against unintended taps: a control that appears under a finger is briefly disabled.
//
// This applies to every control of every game. A control can override it with `data-tap`:
// "always" is never disabled (No, Stop, Leave, and controls that only prepare a move), and "slow" is
// disabled whenever it appears (consent buttons).

const LOCAL_CHANGE_GUARD_MS = 400; // after a change caused by this phone's own tap
const REMOTE_CHANGE_GUARD_MS = 1000; // after any other change, which the user has to notice first
const CONTROL_SELECTOR = "button, [role=button], .holdable"; // the drawing pad is holdable
const UNGUARDED_SELECTOR = "[data-tap=always], .holdable";
const POSITION_TOLERANCE_PX = 4; // maximum shift at which a control still counts as unmoved

/** @typedef {{control: Element, key: string, rect: DOMRect, focused: boolean}} ControlSnapshot */

/** @type {Map<string, number>} Number of active guard timers, by control key. */
const guardCounts = new Map();
/** @type {Set<ControlSnapshot>} Controls that were recently removed or moved, at their old positions. */
const recentlyRemoved = new Set();
/** @type {string[]} Keys of the controls that were enabled at the last pointerdown. */
let enabledKeysAtPress = [];

/**
 * Elements are replaced frequently, so a control is identified by its `data-key`, label and text.
 * @param {Element} control
 */
function getControlKey(control) {
  return [control.getAttribute("data-key"), control.getAttribute("aria-label"), control.textContent].join("|");
}

/** @type {(stage: Element) => ControlSnapshot[]} */
function snapshotControls(stage) {
  return [...stage.querySelectorAll(CONTROL_SELECTOR)]
    .map((control) => ({
      control,
      key: getControlKey(control),
      rect: control.getBoundingClientRect(),
      focused: control === document.activeElement,
    }))
    .filter(({ rect }) => rect.width > 0);
}

/** @type {(a: ControlSnapshot, b: ControlSnapshot) => boolean} */
function isSameControl({ key, rect: a }, { key: otherKey, rect: b }) {
  const offsets = [a.left - b.left, a.top - b.top, a.right - b.right, a.bottom - b.bottom];
  return key === otherKey && offsets.every((offset) => Math.abs(offset) <= POSITION_TOLERANCE_PX);
}

/** @type {(snapshot: ControlSnapshot, oldSnapshot: ControlSnapshot) => boolean} */
function isReplacementFor({ key, rect: a, focused }, oldSnapshot) {
  const b = oldSnapshot.rect;
  const overlaps = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return key !== oldSnapshot.key && (overlaps || (focused && oldSnapshot.focused));
}

/** @param {Element} stage */
function updateDisabledState(stage) {
  for (const control of stage.querySelectorAll(CONTROL_SELECTOR)) {
    if (guardCounts.has(getControlKey(control))) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  }
}

/** @type {(stage: Element, snapshots: ControlSnapshot[], durationMs: number) => void} */
function disableTemporarily(stage, snapshots, durationMs) {
  const keys = snapshots.filter(({ control }) => !control.matches(UNGUARDED_SELECTOR)).map(({ key }) => key);
  if (keys.length === 0) return;
  for (const key of keys) guardCounts.set(key, (guardCounts.get(key) || 0) + 1);
  setTimeout(() => {
    for (const key of keys) {
      const remainingCount = (guardCounts.get(key) || 0) - 1;
      if (remainingCount > 0) guardCounts.set(key, remainingCount);
      else guardCounts.delete(key);
    }
    updateDisabledState(stage);
  }, durationMs);
}

/**
 * Call `render`, then temporarily disable the controls that a tap aimed at the previous screen could hit.
 * @param {Element} stage
 * @param {() => void} render
 * @param {{isLocal: boolean, hasVersionChanged: boolean}} change `isLocal` is true if this phone caused the change.
 */
export function renderWithTapGuard(stage, render, { isLocal, hasVersionChanged }) {
  const snapshotsBefore = snapshotControls(stage);
  render();
  const snapshotsAfter = snapshotControls(stage);
  const removed = snapshotsBefore.filter(
    (oldSnapshot) => !snapshotsAfter.some((snapshot) => isSameControl(snapshot, oldSnapshot)),
  );
  const added = snapshotsAfter.filter(
    (snapshot) => !snapshotsBefore.some((oldSnapshot) => isSameControl(snapshot, oldSnapshot)),
  );
  if (isLocal) {
    if (hasVersionChanged || added.length > 0) disableTemporarily(stage, snapshotsAfter, LOCAL_CHANGE_GUARD_MS);
  } else {
    for (const oldSnapshot of removed) recentlyRemoved.add(oldSnapshot);
    setTimeout(() => removed.map((oldSnapshot) => recentlyRemoved.delete(oldSnapshot)), REMOTE_CHANGE_GUARD_MS);
  }
  const needsGuard = (/** @type {ControlSnapshot} */ snapshot) =>
    [...recentlyRemoved].some((oldSnapshot) => isReplacementFor(snapshot, oldSnapshot)) ||
    (snapshot.control.matches("[data-tap=slow]") && !snapshotsBefore.some(({ key }) => key === snapshot.key));
  disableTemporarily(stage, added.filter(needsGuard), REMOTE_CHANGE_GUARD_MS);
  updateDisabledState(stage);
}

/**
 * Stop input events that were aimed at a different control before they reach the game.
 * @param {HTMLElement} stage
 */
export function installTapGuard(stage) {
  /** @type {(event: Event, isUnintended: (key: string) => boolean) => void} */
  const suppressIfUnintended = (event, isUnintended) => {
    const control = /** @type {Element} */ (event.target).closest(CONTROL_SELECTOR);
    if (!control || !stage.contains(control) || control.matches(UNGUARDED_SELECTOR)) return;
    const key = getControlKey(control);
    if (!guardCounts.has(key) && !isUnintended(key)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {PointerEvent} event */
  const onPointerDown = (event) => {
    enabledKeysAtPress = snapshotControls(stage)
      .map(({ key }) => key)
      .filter((key) => !guardCounts.has(key));
    suppressIfUnintended(event, () => false);
  };
  // `detail` is the consecutive click count, and is 0 for a keyboard or a screen reader.
  /** @param {MouseEvent} event */
  const onClick = (event) =>
    suppressIfUnintended(event, (key) => event.detail > 1 || (event.detail === 1 && !enabledKeysAtPress.includes(key)));
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key === "Enter" || event.key === " ") suppressIfUnintended(event, () => event.repeat);
  };
  document.addEventListener("pointerdown", onPointerDown, true);
  stage.addEventListener("click", onClick, true);
  stage.addEventListener("keydown", onKeyDown, true);
}
