// Lesson page rendering, shared by the TV and the phones.

import { html } from "/static/dom.js";

/**
 * @typedef {object} Lesson
 * @property {string} game
 * @property {{headline: string, detail: string, art: string, phone_detail: string, phone_art: string}[]} pages
 * @property {number | null} page_index Index of the board's current page, while its lesson is open.
 * @property {string} hint
 * @property {boolean} is_mandatory
 * @property {Record<"rules" | "title" | "previous" | "next" | "close", string>} labels
 * @typedef {(illustrationName: string) => Element} IllustrationRenderer
 */

/**
 * Load the game's illustration renderer. If the import fails, the lesson is shown as text only.
 * @type {(lesson: Lesson) => Promise<IllustrationRenderer>}
 */
export function loadIllustrationRenderer({ game }) {
  return import(`/games/${game}-lesson.js`).then(
    (module) => module.illustration,
    () => () => html("span"),
  );
}

/** @type {(lesson: Lesson, pageIndex: number, renderIllustration: IllustrationRenderer) => Element[]} */
export function createLessonPage({ pages }, pageIndex, renderIllustration) {
  const page = pages[pageIndex];
  const isPhone = document.body.classList.contains("phone");
  const [detail, illustrationName] = isPhone ? [page.phone_detail, page.phone_art] : [page.detail, page.art];
  return [
    html("div", { class: "art", "aria-hidden": "true" }, renderIllustration(illustrationName)),
    html("div", { class: "words" }, html("h2", {}, page.headline), html("p", {}, detail)),
  ];
}

/** @type {(lesson: Lesson, pageIndex: number) => Element} */
export function createPageIndicator({ pages }, pageIndex) {
  const dots = pages.map((_page, index) => html("i", { class: index === pageIndex ? "here" : "" }));
  return html("span", { class: "dots", role: "img", "aria-label": `${pageIndex + 1}/${pages.length}` }, ...dots);
}
