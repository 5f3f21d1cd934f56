// Suspense effects on the TV: a pulse that speeds up as the timer runs down, and a drum roll before the term's reveal.

import { playDrumRoll, updateCountdownPulse } from "/party/sounds.js";

/** @typedef {{phase: string, clock?: {left: number, of: number}, teams: {position: number}[]}} Page */

const GLOW_SECONDS = 10;
const MOVE_DELAY_MS = 1300;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Return a function to call with each page. It returns the delay in milliseconds before the pieces move.
 * @param {HTMLElement} root
 */
export function tension(root) {
  /** @type {Page | null} */
  let lastPage = null;
  return (/** @type {Page} */ page) => {
    const [previousPage, clock] = [lastPage, (page.phase === "running" && page.clock) || null];
    lastPage = page;
    updateCountdownPulse(clock);
    const glowIntensity = clock && !reducedMotion.matches ? Math.max(1 - clock.left / GLOW_SECONDS, 0) : 0;
    root.style.setProperty("--tension", String(0.7 * glowIntensity));
    if (page.phase !== "result") root.classList.remove("revealing");
    // Skip the reveal if the first page that the TV receives is already a result.
    if (page.phase !== "result" || !previousPage || previousPage.phase === "result" || reducedMotion.matches) return 0;
    const hasScored = page.teams.some(
      ({ position }, index) => previousPage.teams[index] && position > previousPage.teams[index].position,
    );
    root.classList.add("revealing");
    playDrumRoll(hasScored ? "score" : "miss");
    return MOVE_DELAY_MS;
  };
}
