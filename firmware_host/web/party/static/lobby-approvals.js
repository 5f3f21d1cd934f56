// Approval requests: incoming ones that this phone may answer, and its own latest one.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { connection } from "./session.js";

/**
 * @typedef {{id: string, name: string, question: string}} IncomingRequest
 * @typedef {{id: string, status: "pending" | "declined" | "expired", text: string, hint: string}} OutgoingRequest
 * @typedef {{incoming: IncomingRequest[], outgoing: OutgoingRequest | null}} Approvals
 */

const banner = /** @type {HTMLElement} */ (document.getElementById("claim"));
/** @type {string | null} ID of the request whose confirm button is visible. */
let confirmingRequestId = null;

/**
 * The banner overlays the header, so it shifts no control and covers no Stop button.
 * Approval takes two taps at different positions, because the banner may appear under a finger.
 * @param {Approvals} approvals
 */
export function showApprovalRequests(approvals) {
  const [[request], outgoing] = [approvals.incoming, approvals.outgoing];
  banner.hidden = !(request || outgoing);
  if (request) {
    const question = html("p", {}, html("b", {}, html("bdi", {}, request.name)), `: ${request.question}`);
    const rejectButton = createButton(`no ${request.id}`, _("No"), () => sendDecision(request, false));
    const confirmButton = createButton(`yes ${request.id}`, _("Yes, allow"), () => sendDecision(request, true));
    const allowButton = createButton(`open ${request.id}`, _("Allow…"), () => {
      confirmingRequestId = request.id;
      showApprovalRequests(approvals);
    });
    render(
      banner,
      question,
      ...(confirmingRequestId === request.id ? [rejectButton, confirmButton] : [allowButton, rejectButton]),
    );
  } else if (outgoing) {
    const label = outgoing.status === "pending" ? _("Cancel") : _("OK");
    const closeButton = createButton(outgoing.id, label, () => sendDecision(outgoing, false));
    render(banner, html("p", {}, outgoing.text, " ", html("small", {}, outgoing.hint)), closeButton);
  } else {
    render(banner);
  }
}

/** @type {(request: {id: string}, isApproved: boolean) => void} */
function sendDecision({ id }, isApproved) {
  connection.send({ type: "answer_request", request_id: id, approved: isApproved });
}

/** @type {(key: string, label: string, onclick: () => void) => HTMLElement} */
function createButton(key, label, onclick) {
  return Object.assign(html("button", { type: "button", "data-key": key }, label), { onclick });
}
