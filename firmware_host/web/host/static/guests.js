// The roster: the participants and their teams.

import { html } from "/static/dom.js";
import { createLanguageCheckboxes } from "/static/language-checkboxes.js";
import { render, resetFields } from "/static/render.js";
import { _ } from "/static/texts.js";
import { createButton, createTitle, getElement } from "./elements.js";
import { confirmAction } from "./messages.js";
import { sendCommand } from "./server.js";

/**
 * @typedef {{id: string, name: string, kind: "phone" | "typed" | "screen", seat_name: string, is_online: boolean,
 *   team: number | null, language: string | null, card_type: string, extra_languages: string[],
 *   age: number | null}} Guest
 * @typedef {{guests: Guest[], team_names: string[], smallest_team: number}} Roster
 */

const CHILD_AGES = Array.from({ length: 13 }, (_value, index) => index + 5); // as in engine/party/people.py

/** @param {Guest} guest */
async function removeGuest({ id, name, kind }) {
  const consequence =
    kind === "typed" ? _("They leave their team.") : _("That phone loses its seat and has to join again.");
  if (!(await confirmAction(_("Remove {name}?", { name }), consequence, _("Remove")))) return;
  if (await sendCommand({ type: "remove_guest", id }, _("{name} has left the table.", { name }))) {
    getElement("#guests-title").focus();
  }
}

async function resetParty() {
  const consequence = _("Everybody but you has to join again, with a new code. The game, decks and history stay.");
  if (await confirmAction(_("Start afresh?"), consequence, _("Start afresh"))) {
    await sendCommand({ type: "reset_party" }, _("The board has a new code."));
  }
}

/** @type {(event: Event, team: number) => Promise<void>} */
async function addPerson(event, team) {
  event.preventDefault();
  const input = getElement("#new-guest");
  const name = input.value.trim();
  const isAccepted = await sendCommand({ type: "add_person", name, team }, _("{name} is in.", { name }));
  if (isAccepted && input.value.trim() === name) input.value = "";
}

/**
 * Create a picker that calls `sendChange` with the selected value, and reverts if that resolves to false.
 * @param {{key: string, label: string, value: string, options: string[][]}} field `options` are [value, text] pairs.
 * @param {(value: string) => Promise<boolean>} sendChange
 */
function createSelect({ key, label, value, options }, sendChange) {
  const optionElements = options.map(([value, text]) => html("option", { value, "data-key": value }, text));
  const onchange = async (/** @type {Event} */ event) => {
    const select = /** @type {HTMLSelectElement} */ (event.currentTarget);
    if (!(await sendChange(select.value)) && select.parentElement) resetFields(select.parentElement);
  };
  const select = html("select", { "data-key": key, "aria-label": label }, ...optionElements);
  return Object.assign(select, { value, onchange });
}

/** @type {(guest: Guest, teamNames: string[]) => HTMLElement} */
function createTeamSelect({ id, name, team }, teamNames) {
  const options = [...teamNames.map((teamName, index) => [String(index), teamName]), ["", _("Watches")]];
  const field = { key: "team", label: _("Team of {name}", { name }), value: String(team ?? ""), options };
  return createSelect(field, (value) =>
    sendCommand({ type: "move_person", id, team: value ? Number(value) : null }, _("{name} has moved.", { name })),
  );
}

/** @param {Guest} guest */
function createCardTypeSelect({ id, name, card_type }) {
  // Translators: what a guest's cards are like; a child also gets pictures.
  const options = Object.entries({
    words: _("Words"),
    pictures: _("Pictures"),
    child: _("Child"),
    left: _("Child, has left"),
  });
  const field = { key: "card-type", label: _("Cards for {name}", { name }), value: card_type, options };
  return createSelect(field, (value) => sendCommand({ type: "set_card_type", id, card_type: value }, _("Saved.")));
}

/**
 * A phone reports its own language; the host selects it for participants without one.
 * @param {Guest} guest
 */
function createLanguageSelect({ id, name, language }) {
  const languages = [...getElement("#language").options].map(({ value, text }) => [value, text]);
  const options = [["", _("Same language as the board")], ...languages];
  const field = { key: "language", label: _("Language of {name}", { name }), value: language ?? "", options };
  return createSelect(field, (value) =>
    sendCommand({ type: "set_language", person_id: id, language: value || null }, _("Saved.")),
  );
}

/** @param {Guest} guest */
function createAgeSelect({ id, name, age }) {
  const options = CHILD_AGES.map((option) => [String(option), _("Age {age}", { age: option })]);
  const field = { key: "age", label: _("Age of {name}", { name }), value: String(age), options };
  return createSelect(field, (value) => sendCommand({ type: "set_child_age", id, age: Number(value) }, _("Saved.")));
}

/** @param {Guest} guest */
function createExtraLanguageList({ id, language, extra_languages }) {
  const children = createLanguageCheckboxes(_("Also reads cards in"), language, extra_languages, (languages) =>
    sendCommand({ type: "set_extra_languages", person_id: id, languages }, _("Saved.")),
  );
  return html("details", { class: "language-checkboxes", "data-key": "extra-languages" }, ...children);
}

/** @type {(guest: Guest, teamNames: string[]) => HTMLElement} */
function createGuestRow(guest, teamNames) {
  const { id, name, seat_name, is_online, kind } = guest;
  const connectionStatus = kind === "typed" ? _("no phone") : is_online ? _("connected") : _("away");
  return html(
    "li",
    { "data-key": id },
    html("span", { class: is_online ? "indicator online" : "indicator" }),
    createTitle(name, `${seat_name || _("No seat")} · ${connectionStatus}`),
    ...(kind === "screen" ? [] : [createTeamSelect(guest, teamNames), createCardTypeSelect(guest)]),
    ...(kind === "typed" ? [createLanguageSelect(guest)] : []),
    ...(guest.age ? [createAgeSelect(guest)] : []),
    createButton(_("Remove"), _("Remove {name}", { name }), () => removeGuest(guest)),
    ...(kind === "screen" ? [] : [createExtraLanguageList(guest)]),
  );
}

/** @param {Roster} roster */
export function renderGuests({ guests, team_names, smallest_team }) {
  const emptyMessage = _("Nobody has joined yet. The code is on the TV and under Phones in the board's menu.");
  const rows = guests.map((guest) => createGuestRow(guest, team_names));
  render(getElement("#guests"), ...rows, !rows.length && html("li", { class: "note" }, emptyMessage));
  getElement("#add-guest").onsubmit = (/** @type {Event} */ event) => addPerson(event, smallest_team);
}

getElement("#reset-party").onclick = resetParty;
getElement("#shuffle").onclick = () => {
  const teamCount = Number(getElement("#shuffle-teams").value);
  sendCommand({ type: "shuffle_teams", team_count: teamCount }, _("The teams are shuffled."));
};
