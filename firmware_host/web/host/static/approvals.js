// Approval requests: the guests' requests that the host answers, and this page's own requests to the board.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { createButton, createTitle, getElement } from "./elements.js";
import { confirmAction } from "./messages.js";
import { getReplyError, sendCommand, sendRequest } from "./server.js";

/**
 * @typedef {{id: string, name: string, question: string}} IncomingRequest
 * @typedef {{id: string, status: "pending" | "declined" | "expired", text: string}} OutgoingRequest
 * @typedef {{incoming: IncomingRequest[], outgoing: OutgoingRequest | null, offers_code: boolean}} Approvals
 * @typedef {"request_host_role" | "request_flash"} RequestType
 */

const codeDialog = getElement("#code-dialog");
/** @type {OutgoingRequest | null} */
let outgoingRequest = null;
/** @type {RequestType} The type of the last request that this page sent. */
let requestType = "request_host_role";

/** @param {IncomingRequest} request */
function createRequestRow({ id, name, question }) {
  /** @type {(approved: boolean, successMessage: string) => Promise<boolean>} */
  const sendAnswer = (approved, successMessage) =>
    sendCommand({ type: "answer_request", request_id: id, approved }, successMessage);
  const approveRequest = async () => {
    if (await confirmAction(_("Allow this?"), `${name}: ${question}`, _("Allow"))) sendAnswer(true, _("Allowed."));
  };
  return html(
    "li",
    { "data-key": id },
    createTitle(name, question),
    createButton(_("Allow"), _("Allow {name}", { name }), approveRequest),
    createButton(_("No"), _("No to {name}", { name }), () => sendAnswer(false, _("Refused."))),
  );
}

/** @type {(approvals: Approvals, isHost: boolean) => void} */
export function renderApprovals({ incoming, outgoing, offers_code }, isHost) {
  outgoingRequest = outgoing;
  render(getElement("#approval-requests"), ...incoming.map(createRequestRow));
  getElement("#approval-requests").hidden = !incoming.length;
  getElement("#host-request").hidden = isHost;
  getElement("#host-request").classList.toggle("waiting", outgoing?.status === "pending");
  render(getElement("#request-status"), outgoing?.text);
  getElement("#request-by-code").hidden = getElement("#flash-by-code").hidden = !offers_code;
}

/** Return the status of this page's request to flash the Nano, or "" if it has none or it was approved. */
export const getFlashRequestStatus = () => (requestType === "request_flash" && outgoingRequest?.text) || "";

/**
 * Ask the board for approval, with its buttons or with a code that it displays and the user enters here.
 * @type {(type: RequestType, byCode: boolean) => Promise<void>}
 */
export async function requestApproval(type, byCode) {
  requestType = type;
  if (!(await sendCommand({ type, by_code: byCode })) || !byCode || codeDialog.open) return;
  getElement("#code-form").reset();
  render(getElement("#code-error"));
  codeDialog.returnValue = "";
  codeDialog.showModal();
}

/**
 * Send `command`, and show its error message in the code dialog.
 * @param {import("./server.js").Command} command
 */
async function sendFromCodeDialog(command) {
  render(getElement("#code-error"));
  const errorMessage = getReplyError(await sendRequest(command));
  render(getElement("#code-error"), errorMessage);
  getElement("#code").select();
  return !errorMessage;
}

getElement("#request-by-button").onclick = () => requestApproval("request_host_role", false);
getElement("#request-by-code").onclick = () => requestApproval("request_host_role", true);
getElement("#code-again").onclick = () => sendFromCodeDialog({ type: requestType, by_code: true });
getElement("#code-cancel").onclick = () => codeDialog.close();
getElement("#code-form").onsubmit = async (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const command = { type: "enter_code", request_id: outgoingRequest?.id ?? "", code: getElement("#code").value };
  if (await sendFromCodeDialog(command)) codeDialog.close("accepted");
};
// Cancelling withdraws the request, so that the board stops displaying the code.
codeDialog.onclose = () => {
  if (!codeDialog.returnValue && outgoingRequest) {
    sendRequest({ type: "answer_request", request_id: outgoingRequest.id, approved: false });
  }
};
