// Remote control for the board's setup screens and menus. It is game-agnostic: it renders the actions it receives.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { getElement } from "./elements.js";
import { sendCommand } from "./server.js";

/**
 * @typedef {{id: string, label: string, value: string, group: string, style: string,
 *   is_checked: boolean | null}} Action
 * @typedef {object} Panel See engine/pages/panel.py.
 * @property {string} state_version
 * @property {string} title
 * @property {string} corner
 * @property {string} headline
 * @property {string} detail
 * @property {string} turn_notice
 * @property {{pixels: string} | null} oled_mirror
 * @property {Action[]} actions
 */

const INPUT_GUARD_MS = 400; // a tap this soon after a layout change was aimed at the previous layout
const [OLED_WIDTH, OLED_HEIGHT] = [128, 64];
/** @type {Record<string, string>} */
const ARROWS = { dial_left: "↺", dial_right: "↻" };

/** @type {HTMLElement} */
const panelElement = getElement("#remote");
let layoutKey = "";
let isBusy = false;
let isInputEnabled = true;
let guardTimer = 0;

const getButtons = () => [...panelElement.querySelectorAll("button")];

function updateDisabledState() {
  panelElement.ariaBusy = String(isBusy);
  for (const button of getButtons()) button.ariaDisabled = String(isBusy || !isInputEnabled);
}

/** @type {(actionId: string, stateVersion: string) => Promise<void>} */
async function invokeAction(actionId, stateVersion) {
  if (isBusy || !isInputEnabled) return;
  isBusy = true;
  updateDisabledState();
  await sendCommand({ type: "action", action_id: actionId, state_version: stateVersion });
  isBusy = false;
  updateDisabledState();
}

/** @type {(action: Action, stateVersion: string) => HTMLElement} */
function createActionButton({ id, label, value, group, style, is_checked: isChecked }, stateVersion) {
  const className = group === "key" && style === "go" ? "go" : "";
  const button = html("button", { "data-key": id, "data-kind": group, class: className });
  button.append(html("bdi", {}, ARROWS[id] ?? label));
  if (id in ARROWS) button.ariaLabel = label;
  if (isChecked !== null) button.setAttribute(group === "number" ? "aria-current" : "aria-pressed", String(isChecked));
  else if (value) button.append(" ", html("small", {}, value));
  button.onclick = () => invokeAction(id, stateVersion);
  return button;
}

/** @param {string} pixels Base64 bitmap, row-major, with the leftmost pixel in each byte's most significant bit. */
function drawBitmap(pixels) {
  const [context, bytes] = [getElement("#remote canvas").getContext("2d"), atob(pixels)];
  context.clearRect(0, 0, OLED_WIDTH, OLED_HEIGHT);
  context.fillStyle = "#e2f6ff";
  for (let pixelIndex = 0; pixelIndex < bytes.length * 8; pixelIndex++) {
    if (bytes.charCodeAt(pixelIndex >> 3) & (0x80 >> (pixelIndex & 7)))
      context.fillRect(pixelIndex % OLED_WIDTH, Math.floor(pixelIndex / OLED_WIDTH), 1, 1);
  }
}

/** @param {Panel} panel */
export function renderActionPanel(panel) {
  const { state_version, title, corner, headline, detail, turn_notice, oled_mirror, actions } = panel;
  const hadFocus = getButtons().some((button) => button === document.activeElement);
  for (const [field, text] of Object.entries({ corner, headline, detail })) {
    render(getElement(`#remote-${field}`), text);
  }
  render(getElement("#game-title"), title);
  getElement("#remote canvas").hidden = !oled_mirror;
  getElement("#remote-detail").classList.toggle("unseen", Boolean(oled_mirror)); // the bitmap contains this text
  drawBitmap(oled_mirror?.pixels ?? "");
  render(getElement("#remote-turn"), turn_notice && html("a", { class: "button go", href: "/join" }, turn_notice));
  for (const container of panelElement.querySelectorAll("[data-group]")) {
    const groupActions = actions.filter(({ group }) => group === container.getAttribute("data-group"));
    render(container, ...groupActions.map((action) => createActionButton(action, state_version)));
  }

  const previousLayoutKey = layoutKey;
  layoutKey = JSON.stringify([title, headline, turn_notice, actions.map(({ id }) => id)]);
  if (layoutKey !== previousLayoutKey) {
    if (hadFocus) getElement("#game-title").focus();
    isInputEnabled = false;
    clearTimeout(guardTimer);
    guardTimer = setTimeout(() => {
      isInputEnabled = true;
      updateDisabledState();
    }, INPUT_GUARD_MS);
  }
  updateDisabledState();
}
