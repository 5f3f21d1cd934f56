// The form that uploads a word list. The board stores nothing until the deck is added.

import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { renderDeckPreview } from "./deck-preview.js";
import { getElement } from "./elements.js";
import { confirmAction, showNotification } from "./messages.js";
import { invalidateResources } from "./resources.js";
import { fetchJson, getErrorMessage } from "./server.js";

/** @typedef {{query: URLSearchParams, content: Blob}} Upload */

const MAX_UPLOAD_BYTES = 25_000_000;
const PREVIEW_DEBOUNCE_MS = 400;
const FIELDS_THAT_KEEP_READINGS = ["name", "adult", "mode"];

/** @type {HTMLFormElement} */
const form = getElement("#import");
/** @type {import("./deck-preview.js").Preview | null} */
let preview = null;
let errorMessage = "";
/** @type {Upload | null} The upload that `preview` describes, unless the form has changed since. */
let previewedUpload = null;
let formVersion = 0;
let previewQueue = Promise.resolve(); // the board parses one list at a time
let wasUnlocked = false;
/** @type {number | null} The reading that the host has tapped. */
let readingNumber = null;

/** @returns {Upload | null} */
function readUpload() {
  const [file] = getElement("#file").files;
  const text = getElement("#pasted").value;
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (readingNumber) query.set("reading", String(readingNumber));
  if (file) query.set("file", file.name);
  else query.delete("encoding"); // pasted text is always sent as UTF-8
  return file || text.trim() ? { query, content: file ?? new Blob([text]) } : null;
}

function renderForm() {
  getElement("#paste").hidden = getElement("#file").files.length > 0;
  getElement("#add-deck").disabled = !previewedUpload;
  render(getElement("#add-deck"), preview?.replaces ? _("Replace the deck") : _("Add the deck"));
  renderDeckPreview(preview, errorMessage, { selectReading, selectAudience });
}

/** @param {number} number */
function selectReading(number) {
  readingNumber = number;
  if (preview) preview.reading_number = number;
  schedulePreview();
}

/** @param {boolean} isAdult */
function selectAudience(isAdult) {
  getElement('#import [name="adult"]').value = isAdult ? "yes" : "no";
  schedulePreview();
}

/** @param {Event} event */
function handleFormChange({ type, target }) {
  const fieldName = type === "input" ? /** @type {HTMLInputElement} */ (target).name : "";
  if (!FIELDS_THAT_KEEP_READINGS.includes(fieldName)) {
    readingNumber = null;
    if (preview) preview.readings = []; // a tap on a stale reading would select a different one
  }
  schedulePreview();
}

/** @param {number} version The response is discarded unless this still equals `formVersion`. */
async function loadPreview(version) {
  if (version !== formVersion) return;
  const upload = readUpload();
  let [newPreview, newErrorMessage] = [null, ""];
  try {
    if (upload && upload.content.size > MAX_UPLOAD_BYTES) {
      throw new Error(_("This is more than 25 MB, which is the limit for a word list."));
    }
    newPreview = upload && (await fetchJson(`decks/preview?${upload.query}`, upload.content));
  } catch (error) {
    newErrorMessage = getErrorMessage(error);
  }
  if (version !== formVersion) return;
  [preview, errorMessage, previewedUpload] = [newPreview, newErrorMessage, newPreview ? upload : null];
  renderForm();
}

/** Request a new preview after PREVIEW_DEBOUNCE_MS. The deck cannot be added until it arrives. */
export function schedulePreview() {
  const version = ++formVersion;
  previewedUpload = null;
  renderForm();
  setTimeout(() => {
    previewQueue = previewQueue.then(() => loadPreview(version));
  }, PREVIEW_DEBOUNCE_MS);
}

async function addDeck() {
  if (!preview || !previewedUpload) return;
  const [{ name, replaces, locked }, { query, content }] = [preview, previewedUpload];
  const question = _("Replace “{name}”?", { name });
  if (replaces && !(await confirmAction(question, _("The deck of that name will be gone."), _("Replace it")))) return;
  previewedUpload = null;
  renderForm();
  try {
    await fetchJson(`decks/add?${query}&replace=${replaces ? "yes" : "no"}`, content);
    form.reset();
    showNotification(
      locked
        ? _("Added “{name}”. It is behind the adult lock.", { name })
        : _("Added “{name}”. Tick it under Game to play with it.", { name }),
    );
  } catch (error) {
    showNotification(getErrorMessage(error), true);
    schedulePreview();
  }
  invalidateResources();
  getElement("#deck-list-title").focus();
}

/**
 * Locking adult content discards a list that is marked as adult. Any other list stays in the form.
 * @param {boolean} isUnlocked
 */
export function renderDeckImport(isUnlocked) {
  if (isUnlocked !== wasUnlocked) {
    if (wasUnlocked && (preview?.adult || new FormData(form).get("adult") === "yes")) form.reset();
    [wasUnlocked, preview, errorMessage] = [isUnlocked, null, ""];
    schedulePreview();
  }
  renderForm();
}

form.oninput = form.onreset = handleFormChange;
form.onsubmit = (event) => event.preventDefault();
getElement("#add-deck").onclick = addDeck;
