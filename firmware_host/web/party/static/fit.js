// Scales long names and terms to the largest size at which they are not clipped.
//
// An element with `data-fit` gets the CSS property --fit, a multiplier for its font sizes.
// data-fit="width" fits the width of a single line; data-fit="box" also fits the height.

const SCALE_STEPS = 20;
const MIN_SCALE_STEP = 6;

/** @param {HTMLElement} element */
function isOverflowing(element) {
  const overflowsVertically = element.dataset.fit === "box" && element.scrollHeight > element.clientHeight + 1;
  return overflowsVertically || element.scrollWidth > element.clientWidth + 1;
}

export function fitTexts() {
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-fit]"))) {
    for (let step = SCALE_STEPS; step >= MIN_SCALE_STEP; step--) {
      element.style.setProperty("--fit", String(step / SCALE_STEPS));
      if (!isOverflowing(element)) break;
    }
  }
}

addEventListener("resize", fitTexts);
document.fonts.addEventListener("loadingdone", fitTexts);
