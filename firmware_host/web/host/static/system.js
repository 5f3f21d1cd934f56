// System administration: diagnostics, Wi-Fi, flashing the Nano, and power-off.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { getFlashRequestStatus, requestApproval } from "./approvals.js";
import { renderBackup } from "./backup.js";
import { createTitle, getElement } from "./elements.js";
import { confirmAction, setOfflineReason, showNotification } from "./messages.js";
import { connection, fetchJson, getErrorMessage, sendRequest } from "./server.js";

/**
 * @typedef {{mode: string, ssid: string, configured_ssid: string, country: string, nearby_ssids: string[]}} Network
 * @typedef {{is_flashing: boolean, error_message: string}} FlashStatus
 * @typedef {{has_real_hardware: boolean, is_installed: boolean, can_restore: boolean}} Capabilities
 * @typedef {{capabilities: Capabilities, network: Network | null, flash: FlashStatus | null,
 *   problems: {source: string, text: string}[]}} SystemStatus
 * @typedef {{part: string, level: string, text: string, fix: string}} Finding
 */

const LEVELS_BY_SEVERITY = ["FAIL", "warn", "note", "ok"];

/** @type {Finding[] | null} Null until the diagnostics have started. */
let findings = null;
let hasFlashStarted = false;
let networkStatus = "";

/**
 * @param {SystemStatus} system
 * @param {boolean} isVisible The diagnostics run when the System section is first visible.
 */
export function renderSystem({ capabilities, network, flash, problems }, isVisible) {
  renderBackup(capabilities);
  getElement("#checkup").hidden = !capabilities.has_real_hardware;
  getElement("#wifi").hidden = !network;
  getElement("#nano").hidden = !flash;
  getElement("#power").hidden = !capabilities.is_installed;
  getElement("#problems").hidden = !problems.length;
  render(getElement("#problems ul"), ...problems.map(({ source, text }) => html("li", {}, createTitle(source, text))));
  renderFindings();
  if (network) renderNetwork(network);
  if (flash) render(getElement("#flashing"), getFlashMessage(flash));
  if (isVisible && capabilities.has_real_hardware && !findings) runDiagnostics();
}

/** @param {Network} network */
function renderNetwork({ mode, ssid: name, configured_ssid, country, nearby_ssids }) {
  const statusByMode = {
    wifi: _("The board is on {name}.", { name }),
    hotspot: _("The board is its own hotspot, {name}.", { name }),
    off: _("The Wi-Fi is off."),
  };
  const status = Reflect.get(statusByMode, mode) ?? _("The board is connecting.");
  // Until the status changes, the instructions from `changeWifi` stay.
  if (status !== networkStatus) render(getElement("#network"), status);
  networkStatus = status;
  render(getElement("#nearby"), ...nearby_ssids.map((value) => html("option", { value, "data-key": value })));
  getElement("#wifi-name").defaultValue = configured_ssid;
  getElement("#wifi-country").defaultValue = country;
  getElement("#be-hotspot").hidden = !configured_ssid;
}

/** @param {FlashStatus} flash */
function getFlashMessage({ is_flashing, error_message }) {
  hasFlashStarted ||= is_flashing;
  if (is_flashing) return _("Flashing. Leave the Nano plugged in.");
  return getFlashRequestStatus() || error_message || (hasFlashStarted ? _("The Nano is flashed.") : "");
}

async function runDiagnostics() {
  findings ??= [];
  getElement("#run-diagnostics").disabled = true;
  render(getElement("#diagnostics-summary"), _("Checking the board…"));
  try {
    const report = await fetchJson("doctor");
    findings = report.findings;
    renderFindings();
    render(getElement("#diagnostics-summary"), report.summary);
  } catch (error) {
    render(getElement("#diagnostics-summary"), getErrorMessage(error));
  }
  getElement("#run-diagnostics").disabled = false;
}

function renderFindings() {
  const levelLabels = [_("Fault"), _("Warning"), _("Note"), _("Fine")];
  const rows = LEVELS_BY_SEVERITY.flatMap((level, levelIndex) =>
    (findings ?? [])
      .filter((finding) => finding.level === level)
      .map(({ part, text, fix }) => {
        const badge = html("span", { class: `level ${level.toLowerCase()}` }, levelLabels[levelIndex]);
        return html("li", { "data-key": `${part}: ${text}` }, badge, createTitle(`${part}: ${text}`, fix));
      }),
  );
  render(getElement("#findings"), ...rows);
}

/**
 * @param {string} name The SSID, or empty for the board's own hotspot.
 * @param {string} password
 */
async function changeWifi(name, password) {
  const instructions = name
    ? _("Join {name} too, and scan the board's new code. If the board cannot join, its hotspot comes back.", { name })
    : _("Scan the codes that the board shows.");
  const switchQuestion = password
    ? _("Move the board to {name}?", { name })
    : _("Move the board to {name}, with no password?", { name });
  const question = name ? switchQuestion : _("Make the board a hotspot?");
  const consequence = `${_("Every phone loses the board.")} ${instructions}`;
  if (!(await confirmAction(question, consequence, _("Change the Wi-Fi")))) return;
  try {
    await fetchJson("wifi", JSON.stringify({ name, password, country: getElement("#wifi-country").value }));
    getElement("#wifi-password").value = "";
    render(getElement("#network"), `${_("Saved.")} ${instructions}`);
  } catch (error) {
    showNotification(getErrorMessage(error), true);
  }
}

async function powerOff() {
  const consequence = _("The game is kept. To start again, replug the board.");
  if (!(await confirmAction(_("Power off?"), consequence, _("Power off")))) return;
  if (!(await connection.waitForSync())) return showNotification(_("The board does not answer."), true);
  // The board may close the connection before its reply arrives.
  setOfflineReason(_("Good night. Unplug the board when the Pi's green light is out."));
  const reply = await sendRequest({ type: "power_off" });
  if (reply?.error_message) setOfflineReason("");
  if (reply) showNotification(reply.error_message || _("The board is powering off."), Boolean(reply.error_message));
}

getElement("#run-diagnostics").onclick = runDiagnostics;
getElement("#wifi").onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  changeWifi(getElement("#wifi-name").value, getElement("#wifi-password").value);
};
getElement("#be-hotspot").onclick = () => changeWifi("", "");
getElement("#flash").onclick = () => requestApproval("request_flash", false);
getElement("#flash-by-code").onclick = () => requestApproval("request_flash", true);
getElement("#power-off").onclick = powerOff;
