// System status of an installed board on the TV: the Wi-Fi to join first, current problems, and an approval code.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { fitTexts } from "./fit.js";

/**
 * @typedef {object} SystemStatus
 * @property {{title: string, name: string, password: string, modules: string[], advice: string}?} wifi
 * @property {{where: string, text: string}[]} problems
 * @property {{title: string, code: string, reason: string}?} code Sent only to the board's own display.
 * @property {string} storage_warning Why the journal cannot write, or empty.
 * @property {string} [network_hint] Which Wi-Fi a phone must be on. Empty on the hotspot.
 */

const MAX_VISIBLE_PROBLEMS = 3;

const wifiPanel = html("aside", { id: "wifi", hidden: "" });
const problemList = html("ul", { id: "problems", hidden: "" });
const codePanel = html("div", { id: "board-code", role: "alert", hidden: "" });
const storageWarning = html("p", { id: "storage-warning", role: "alert" });
const networkHint = /** @type {HTMLElement} */ (document.getElementById("network-hint"));
document.body.append(wifiPanel, problemList, codePanel, storageWarning);

/**
 * @param {SystemStatus} system
 * @param {(rows: string[], label: string) => Element} createQrCode
 */
export function showSystem({ wifi, problems, code, storage_warning, network_hint }, createQrCode) {
  render(storageWarning, storage_warning);
  if (networkHint.textContent !== (network_hint || "")) {
    render(networkHint, network_hint);
    fitTexts();
  }
  document.body.classList.toggle("hotspot", Boolean(wifi));
  wifiPanel.hidden = !wifi;
  if (wifi) {
    const wifiDetails = [html("b", {}, wifi.title), html("span", {}, wifi.name), html("strong", {}, wifi.password)];
    render(
      wifiPanel,
      createQrCode(wifi.modules, wifi.title),
      html("div", {}, ...wifiDetails, html("p", {}, wifi.advice)),
    );
  }
  problemList.hidden = !problems.length;
  const rows = problems.map(({ where: source, text }) => html("li", {}, html("b", {}, source), " ", text));
  const overflowRows =
    rows.length > MAX_VISIBLE_PROBLEMS ? [html("li", {}, `+${rows.length - MAX_VISIBLE_PROBLEMS}`)] : [];
  render(problemList, ...rows.slice(0, MAX_VISIBLE_PROBLEMS), ...overflowRows);
  codePanel.hidden = !code;
  const codeElements = code
    ? [html("h2", {}, code.title), html("strong", {}, code.code), html("p", {}, code.reason)]
    : [];
  render(codePanel, ...codeElements);
}
