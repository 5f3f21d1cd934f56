// The preview of a word list, which shows how the board would import it.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { createButton, createNote, getElement } from "./elements.js";

/**
 * @typedef {object} Preview The result of `build_preview` in upload_worker.py.
 * @property {string} name
 * @property {string[]} lines A headline, then lines of the form "label: text".
 * @property {number} warnings The number of trailing lines that are warnings.
 * @property {boolean} adult
 * @property {boolean} locked Whether the terms are withheld because adult content is locked.
 * @property {boolean} replaces Whether a deck with this name exists.
 * @property {boolean} is_audience_uncertain Whether `adult` is a precaution that the host should confirm.
 * @property {{description: string, count_text: string, samples: string[]}[]} readings Ranked.
 * @property {number} reading_number The 1-based reading that `lines` describes.
 */

/** @typedef {{selectReading: (number: number) => void, selectAudience: (isAdult: boolean) => void}} PreviewHandlers */

/** @type {(preview: Preview, handlers: PreviewHandlers) => HTMLElement} */
function createReadingPicker({ readings, reading_number: selectedNumber }, { selectReading }) {
  const buttons = readings.map(({ description, count_text: countText, samples }, index) => {
    const button = html(
      "button",
      { "data-key": `reading:${index}`, "aria-pressed": String(index + 1 === selectedNumber) },
      html("b", {}, countText),
      html("small", {}, description),
      ...samples.map((sample) => html("bdi", {}, sample)),
    );
    return Object.assign(button, { onclick: () => selectReading(index + 1) });
  });
  const legend = html("legend", {}, _("Tap the reading that shows your terms."));
  return html("fieldset", { "data-key": "readings" }, legend, html("div", { class: "readings" }, ...buttons));
}

/** @param {PreviewHandlers} handlers */
function createAudienceQuestion({ selectAudience }) {
  /** @type {(text: string, isAdult: boolean) => HTMLElement} */
  const createAnswer = (text, isAdult) => createButton(text, text, () => selectAudience(isAdult));
  const answers = [createAnswer(_("Adults only"), true), createAnswer(_("Children too"), false)];
  const legend = html("legend", { class: "warning" }, _("Who may play this list?"));
  return html("fieldset", { "data-key": "audience" }, legend, html("div", { class: "actions" }, ...answers));
}

/**
 * @param {Preview} preview
 * @param {PreviewHandlers} handlers
 */
function createPreviewElements(preview, handlers) {
  const [headline, ...lines] = preview.lines;
  const entries = lines.flatMap((line, index) => {
    const [, label = "", text = line] = line.match(/^(.+?)\s*: (.*)$/s) ?? [];
    return [
      html("dt", index >= lines.length - preview.warnings ? { class: "warning" } : {}, label),
      html("dd", {}, text),
    ];
  });
  const lockNote = _("Its terms stay hidden, and so will the deck, until adult content is unlocked on the board.");
  return [
    html("p", { class: "headline" }, headline),
    preview.is_audience_uncertain && createAudienceQuestion(handlers),
    preview.readings.length > 1 && createReadingPicker(preview, handlers),
    html("dl", {}, ...entries),
    preview.locked && createNote(lockNote),
  ];
}

/**
 * Render `preview`, or else `errorMessage`, or else the instructions.
 * @type {(preview: Preview | null, errorMessage: string, handlers: PreviewHandlers) => void}
 */
export function renderDeckPreview(preview, errorMessage, handlers) {
  const container = getElement("#preview");
  if (preview) render(container, ...createPreviewElements(preview, handlers));
  else if (errorMessage) render(container, html("p", { class: "warning" }, errorMessage));
  else render(container, createNote(_("Paste a list or choose a file, and see here how the board reads it.")));
}
