// The track editor. Each key or button sets the selected space and selects the next one.

import { html, svg } from "/static/dom.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { chip, drawTrack, spaceKinds } from "/static/track.js";
import { getElement } from "./elements.js";
import { sendCommand } from "./server.js";

/** In the order of their keyboard shortcuts, 1 to 6. */
const SPACE_KINDS = ["red", "red-open", "grey-open", "grey-draw", "grey-explain", "grey-mime"];

/** @type {import("./settings.js").Settings} */
let settings;
/** @type {string[] | null} Null unless there are unsaved changes. */
let draft = null;
let selectedIndex = 0;

const getTrack = () => draft ?? settings.game_settings.track;
/** @type {(first: string[], second: string[]) => boolean} */
const areTracksEqual = (first, second) => first.join() === second.join();
const isDefaultTrack = () => areTracksEqual(getTrack(), settings.default_game_settings.track);
/** @type {(kind: string) => string} */
const getKindName = (kind) => Reflect.get(spaceKinds(), kind).name;
/** @type {(kind: string) => number} */
const countSpaces = (kind) => getTrack().filter((space) => space === kind).length;
/** @type {(kind: string) => boolean} */
const hasBoxCount = (kind) => countSpaces(kind) === settings.box_space_counts[kind];
/** @type {(index: number, kind: string) => string} */
const formatSpaceLabel = (index, kind) => _("Space {number}: {kind}", { number: index + 1, kind: getKindName(kind) });

/** @param {string} kind */
function setSelectedSpace(kind) {
  draft = getTrack().map((oldKind, index) => (index === selectedIndex ? kind : oldKind));
  const isLast = selectedIndex === draft.length - 1;
  const nextStep = isLast ? _("That was the last.") : _("Now space {number}.", { number: selectedIndex + 2 });
  render(getElement("#track-status"), `${formatSpaceLabel(selectedIndex, kind)}. ${nextStep}`);
  selectSpace(selectedIndex + 1);
}

/** @param {number} index Clamped to the track. */
function selectSpace(index) {
  selectedIndex = Math.min(Math.max(index, 0), getTrack().length - 1);
  renderTrackEditor(settings);
  const radioGroup = getElement("#space-list");
  if (radioGroup.contains(document.activeElement)) radioGroup.querySelectorAll("input")[selectedIndex].focus();
}

/** @param {string[] | null} track */
function replaceDraft(track) {
  draft = track;
  selectSpace(0);
}

function saveDraft() {
  if (!draft) return;
  const command = { type: "change_settings", game_settings: { track: isDefaultTrack() ? null : draft } };
  sendCommand(command, _("Saved for the next game."));
}

/** @type {(kind: string, index: number) => HTMLElement} */
function createKindButton(kind, index) {
  const countText = _("{number} of {all}", { number: countSpaces(kind), all: settings.box_space_counts[kind] });
  const count = html("small", { "data-key": "count", class: hasBoxCount(kind) ? "" : "warning" }, countText);
  const title = html("span", { class: "titled" }, html("b", {}, getKindName(kind)), " ", count);
  const shortcut = html("kbd", { "aria-hidden": "true" }, String(index + 1));
  const button = html("button", { "data-key": kind, "aria-keyshortcuts": index + 1 }, chip(kind), title, shortcut);
  return Object.assign(button, { onclick: () => setSelectedSpace(kind) });
}

/** @type {(kind: string, index: number) => HTMLElement} */
function createSpaceRadio(kind, index) {
  const radio = html("input", { type: "radio", name: "space", "aria-label": formatSpaceLabel(index, kind) });
  Object.assign(radio, { checked: index === selectedIndex, onchange: () => selectSpace(index) });
  const number = html("span", { "aria-hidden": "true" }, String(index + 1));
  return html("label", { "data-key": index }, radio, chip(kind), number);
}

function createTrackPicture() {
  const picture = drawTrack(getTrack());
  for (const tile of picture.querySelectorAll("[data-position]")) {
    tile.setAttribute("data-key", String(tile.getAttribute("data-position")));
  }
  const selectedTile = /** @type {Element} */ (picture.querySelector(`[data-position="${selectedIndex + 1}"]`));
  const outline = selectedTile.children[0].getAttribute("d") ?? "";
  selectedTile.prepend(svg("path", { class: "halo", d: outline }), svg("path", { class: "halo gap", d: outline }));
  const status = draft ? _("not saved yet") : isDefaultTrack() ? _("type in your own") : _("saved");
  // Move the selected tile and the numbers to the end, so that they are painted over the neighbouring tiles.
  picture.append(
    selectedTile,
    ...picture.querySelectorAll(".number"),
    svg("text", { class: "title", x: 500, y: 355 }, isDefaultTrack() ? _("The usual track") : _("Your track")),
    svg("text", { class: "state", x: 500, y: 425 }, status),
  );
  return picture;
}

/** @param {import("./settings.js").Settings} newSettings */
export function renderTrackEditor(newSettings) {
  settings = newSettings;
  if (areTracksEqual(getTrack(), settings.game_settings.track)) draft = null;
  render(getElement("#selected-space"), _("What is on space {number}?", { number: selectedIndex + 1 }));
  render(getElement("#picture"), createTrackPicture());
  render(getElement("#kinds"), ...SPACE_KINDS.map(createKindButton));
  render(getElement("#space-list"), ...getTrack().map(createSpaceRadio));
  const countsText = SPACE_KINDS.every(hasBoxCount)
    ? _("The counts are those of the box.")
    : _("Not the box's counts, but it will play.");
  render(getElement("#counts"), countsText);
  getElement("#save-track").ariaDisabled = getElement("#discard-track").ariaDisabled = String(!draft);
  getElement("#default-track").ariaDisabled = String(isDefaultTrack());
}

getElement("#save-track").onclick = saveDraft;
getElement("#default-track").onclick = () => replaceDraft(settings.default_game_settings.track);
getElement("#discard-track").onclick = () => replaceDraft(null);
getElement("#picture").onclick = (/** @type {Event} */ event) => {
  const tile = /** @type {Element} */ (event.target).closest("[data-position]");
  if (tile) selectSpace(Number(tile.getAttribute("data-position")) - 1);
};
document.addEventListener("keydown", (event) => {
  const section = getElement('[data-section="track"]');
  if (section.hidden || !section.isConnected || event.ctrlKey || event.metaKey || event.altKey) return;
  const kind = SPACE_KINDS[Number(event.key) - 1];
  if (kind) setSelectedSpace(kind);
  else if (event.key === "Backspace") selectSpace(selectedIndex - 1);
});
addEventListener("beforeunload", (event) => draft && event.preventDefault());
