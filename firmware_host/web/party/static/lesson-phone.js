// The rules panel on a phone. One tap opens it, and it opens automatically while the board shows the lesson.
// It is laid out above the game and never overlays it, so that a No button or a buzzer stays reachable.

import { html } from "/static/dom.js";
import { icon } from "/static/icons.js";
import { render } from "/static/render.js";
import { createLessonPage, createPageIndicator, loadIllustrationRenderer } from "./lesson.js";

const panel = /** @type {HTMLElement} */ (document.getElementById("lesson"));
const toggleButton = /** @type {HTMLElement} */ (document.getElementById("rules"));
const pageContainer = html("div", { class: "leaf", "aria-live": "polite" });
const controls = html("div", { class: "controls" });

/** @type {import("./lesson.js").Lesson | null} */
let lesson = null;
/** @type {number | null} The page that the user navigated to. It persists after the board's lesson ends. */
let userPageIndex = null;
let isDismissed = false;

/** @param {import("./lesson.js").Lesson | null} nextLesson */
export function showLesson(nextLesson) {
  if (!nextLesson || nextLesson.game !== lesson?.game) [userPageIndex, isDismissed] = [null, false];
  else if (lesson.page_index !== null && nextLesson.page_index === null) {
    const wasInterrupted = lesson.page_index < lesson.pages.length - 1;
    if (nextLesson.is_mandatory && wasInterrupted && !isDismissed) userPageIndex ??= lesson.page_index;
    isDismissed = false;
  }
  lesson = nextLesson;
  return renderLesson();
}

function getVisiblePageIndex() {
  const pageIndex = userPageIndex ?? (isDismissed ? null : lesson?.page_index) ?? null;
  return lesson && pageIndex !== null ? Math.min(pageIndex, lesson.pages.length - 1) : null;
}

/** @param {number | null} pageIndex */
function goToPage(pageIndex) {
  userPageIndex = pageIndex;
  isDismissed = pageIndex === null && lesson?.page_index !== null;
  if (pageIndex === null) toggleButton.focus();
  renderLesson();
}

/** @type {(iconName: string, label: string, pageIndex: number | null) => Element} */
function createNavigationButton(iconName, label, pageIndex) {
  const button = html("button", { class: "button quiet", "aria-label": label, "data-key": iconName }, icon(iconName));
  button.onclick = () => goToPage(pageIndex);
  return button;
}

async function renderLesson() {
  const [renderedLesson, pageIndex] = [lesson, getVisiblePageIndex()];
  toggleButton.hidden = !renderedLesson;
  toggleButton.setAttribute("aria-expanded", String(pageIndex !== null));
  render(toggleButton, renderedLesson && icon("help"), renderedLesson?.labels.rules);
  if (!renderedLesson || pageIndex === null) {
    panel.hidden = true;
    render(pageContainer);
    return;
  }
  const renderIllustration = await loadIllustrationRenderer(renderedLesson);
  if (renderedLesson !== lesson || pageIndex !== getVisiblePageIndex()) return;
  const { labels: texts, pages } = renderedLesson;
  panel.hidden = false;
  panel.setAttribute("aria-label", texts.title);
  render(pageContainer, ...createLessonPage(renderedLesson, pageIndex, renderIllustration));
  render(
    controls,
    createNavigationButton("left", texts.previous, (pageIndex + pages.length - 1) % pages.length),
    createPageIndicator(renderedLesson, pageIndex),
    createNavigationButton("right", texts.next, (pageIndex + 1) % pages.length),
    createNavigationButton("close", texts.close, null),
  );
}

// The controls come first, so that their position does not depend on the page's length.
panel.append(controls, pageContainer);
toggleButton.onclick = () => goToPage(getVisiblePageIndex() === null ? (lesson?.page_index ?? 0) : null);
