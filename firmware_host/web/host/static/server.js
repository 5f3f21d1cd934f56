// Communication with the board: commands over the WebSocket, and files and slow reads over HTTP.

import { createConnection } from "/static/connection.js";
import { _ } from "/static/texts.js";
import { showNotification } from "./messages.js";

/** @typedef {{type: string, [field: string]: unknown}} Command A message in web/host/messages.py. */

export const connection = createConnection("/host/socket");

/** @param {Command} command Resolves to the reply once the page has rendered the outcome, or to null if offline. */
export const sendRequest = (command) => connection.request(command);

/**
 * Return the error message for `reply`, or "" if its command was executed or is waiting for approval.
 * @param {import("/static/connection.js").Reply | null} reply
 */
export function getReplyError(reply) {
  if (!reply) return _("The board does not answer.");
  return reply.status === "stale" ? _("The board has moved on. Look again.") : reply.error_message;
}

/**
 * Send `command`, and show its error message or else `successMessage`. Resolves to whether it was accepted.
 * @param {Command} command
 */
export async function sendCommand(command, successMessage = "") {
  const errorMessage = getReplyError(await sendRequest(command));
  if (errorMessage || successMessage) showNotification(errorMessage || successMessage, Boolean(errorMessage));
  return !errorMessage;
}

/**
 * Fetch `path` from the host API. Rejects with an error whose message can be shown.
 * @type {(path: string, options: RequestInit) => Promise<Response>}
 */
export async function fetchApi(path, options) {
  const response = await fetch(`/host/api/${path}`, options).catch(() => {
    throw new Error(_("The board does not answer."));
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * GET `path`, or POST `body` to it.
 * @type {(path: string, body?: BodyInit) => Promise<any>}
 */
export const fetchJson = async (path, body) => (await fetchApi(path, body ? { method: "POST", body } : {})).json();

/** @param {unknown} error */
export const getErrorMessage = (error) => /** @type {Error} */ (error).message;
