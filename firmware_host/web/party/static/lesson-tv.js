// The TV mirrors the current page of the board's lesson.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { createLessonPage, createPageIndicator, loadIllustrationRenderer } from "./lesson.js";

const panel = /** @type {HTMLElement} */ (document.getElementById("lesson"));
/** @type {import("./lesson.js").Lesson | null} */
let latestLesson = null;

/** @param {import("./lesson.js").Lesson | null} lesson */
export async function showLesson(lesson) {
  latestLesson = lesson;
  const pageIndex = lesson ? lesson.page_index : null;
  panel.hidden = pageIndex === null;
  document.body.classList.toggle("teaching", pageIndex !== null);
  if (!lesson || pageIndex === null) return render(panel);
  const renderIllustration = await loadIllustrationRenderer(lesson);
  if (lesson !== latestLesson) return;
  render(
    panel,
    html("p", { class: "title" }, lesson.labels.title, createPageIndicator(lesson, pageIndex)),
    html("div", { class: "leaf" }, ...createLessonPage(lesson, pageIndex, renderIllustration)),
    html("p", { class: "hint" }, lesson.hint),
  );
}
