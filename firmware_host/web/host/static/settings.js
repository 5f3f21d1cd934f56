// Settings that need a keyboard and therefore have no menu item on the board. Each change is saved immediately.

import { html } from "/static/dom.js";
import { render, resetFields } from "/static/render.js";
import { _ } from "/static/texts.js";
import { createPiece, getElement } from "./elements.js";
import { sendCommand } from "./server.js";

/**
 * @typedef {object} Settings
 * @property {string[]} team_names Empty for a team that has its default name.
 * @property {string[]} default_team_names
 * @property {string} unsupported_characters Those in `team_names` that the OLED cannot show.
 * @property {{timer: number, minutes: number, track: string[]}} game_settings
 * @property {{track: string[]}} default_game_settings
 * @property {Record<string, number>} box_space_counts How often the boxed game has each kind of space.
 */

const MAX_TEAM_NAME_LENGTH = 12;

/**
 * Create an input that sends `getChanges(value)` when it is edited, and then shows the value that the board stored.
 * @type {(attributes: Record<string, string | number>, value: string, getChanges: (value: string) => object) => Node}
 */
function createSettingInput(attributes, value, getChanges) {
  const onchange = async (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const sentValue = input.value;
    await sendCommand({ type: "change_settings", ...getChanges(sentValue) }, _("Saved."));
    if (input.value === sentValue && input.parentElement) resetFields(input.parentElement);
  };
  return Object.assign(html("input", attributes), { value, onchange });
}

/** @type {(name: string, defaultName: string, team: number) => HTMLElement} */
function createTeamRow(name, defaultName, team) {
  const attributes = {
    maxlength: MAX_TEAM_NAME_LENGTH,
    autocomplete: "off",
    placeholder: defaultName,
    "aria-label": _("Name for {colour}", { colour: defaultName }),
  };
  const getChanges = () => ({
    team_names: [...getElement("#teams").querySelectorAll("input")].map(({ value }) => value),
  });
  return html("li", { "data-key": team }, createPiece(team), createSettingInput(attributes, name, getChanges));
}

/** @type {(fieldName: string, value: string, attributes: Record<string, string | number>) => void} */
function renderNumberField(fieldName, value, attributes) {
  const input = createSettingInput(
    { id: fieldName, type: "number", inputmode: "numeric", ...attributes },
    value,
    (text) => ({ game_settings: { [fieldName]: Number(text) } }),
  );
  render(getElement(`#${fieldName}-field`), input);
}

/** @param {{settings: Settings, is_unlocked: boolean}} host */
export function renderSettings({ settings, is_unlocked }) {
  const { team_names, default_team_names, unsupported_characters: letters, game_settings } = settings;
  render(getElement("#teams"), ...team_names.map((name, team) => createTeamRow(name, default_team_names[team], team)));
  renderNumberField("timer", String(game_settings.timer), { min: 10, max: 600 });
  renderNumberField("minutes", String(game_settings.minutes || ""), { min: 0, max: 600, placeholder: _("no limit") });
  getElement("#unsupported-characters").hidden = !letters;
  render(getElement("#unsupported-characters"), _("The board's display cannot show: {letters}", { letters }));
  const lockStatus = is_unlocked
    ? _("Adult content is open until the board is locked or switched off.")
    : _("Adult games and decks are locked. Only the board's own menu opens them.");
  render(getElement("#lock"), lockStatus);
}
