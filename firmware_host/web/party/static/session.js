// The TV's or phone's session with the board: the join code form, the connection and the offline banner.

import { ConnectionRefusedError, createConnection } from "/static/connection.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { showNotification } from "./notifications.js";

const JOIN_TIMEOUT_MS = 4000;
const HTTP_NO_CONTENT = 204;
const HTTP_SERVICE_UNAVAILABLE = 503;

const getElement = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [offlineBanner, joinForm] = [getElement("offline"), getElement("door")];
const codeInput = /** @type {HTMLInputElement} */ (getElement("code"));
const clientKind = document.body.classList.contains("tv") ? "tv" : "phone";

export const connection = createConnection(`/party/${clientKind}`, { closesWhenHidden: clientKind === "phone" });

/**
 * Join the party, and stay connected for as long as the page is open.
 * @param {object} options
 * @param {string} [options.joinCode] The code from the page's URL.
 * @param {(message: any) => unknown} options.onMessage
 * @param {() => void} options.onDisconnect Called whenever the rendered state may be out of date.
 * @param {() => void} [options.onJoin]
 */
export function startSession({ joinCode = "", onMessage, onDisconnect, onJoin }) {
  let unusedCode = joinCode;
  connection.start({
    async beforeConnect() {
      await joinParty(unusedCode);
      unusedCode = "";
      if (onJoin) onJoin();
    },
    onMessage,
    onConnect: () => setOfflineMessage(""),
    onDisconnect(reason) {
      setOfflineMessage(reason || _("Looking for the board…"));
      showNotification("");
      onDisconnect();
    },
  });
}

/**
 * Resolve when this browser has joined. Prompt for a code until the server accepts one.
 * @param {string} initialCode
 */
async function joinParty(initialCode) {
  let code = initialCode;
  for (;;) {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), JOIN_TIMEOUT_MS);
    const response = await fetch(`/join?${clientKind}`, { method: "POST", body: code, signal: controller.signal });
    if (response.status === HTTP_NO_CONTENT) break;
    const errorMessage = response.ok ? "" : await response.text();
    if (response.status === HTTP_SERVICE_UNAVAILABLE || (!response.ok && !code)) {
      throw new ConnectionRefusedError(errorMessage);
    }
    code = await promptForCode(errorMessage);
  }
  document.body.classList.remove("outside");
  joinForm.hidden = true;
}

/** @type {(errorMessage: string) => Promise<string>} */
function promptForCode(errorMessage) {
  document.body.classList.add("outside");
  render(getElement("door-trouble"), errorMessage);
  offlineBanner.hidden = true;
  joinForm.hidden = false;
  codeInput.focus();
  codeInput.select();
  return new Promise((resolve) => {
    joinForm.onsubmit = (event) => {
      event.preventDefault();
      resolve(codeInput.value);
    };
  });
}

/** @param {string} message Empty when the page is connected. */
function setOfflineMessage(message) {
  render(offlineBanner, message);
  offlineBanner.hidden = !message;
  document.body.classList.toggle("stale", Boolean(message));
}
