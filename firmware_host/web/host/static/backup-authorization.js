// The dialog that asks the 18+ question and then the PIN, for one backup or restore.

import { html } from "/static/dom.js";
import { _ } from "/static/texts.js";
import { fetchApi } from "./server.js";

/** @typedef {Record<string, string>} AuthorizationHeaders */

/**
 * Resolve to the headers that authorize one request, or to null if the user cancels. The PIN is stored nowhere.
 * @returns {Promise<AuthorizationHeaders | null>}
 */
export function askForAuthorization() {
  const pinAttributes = { type: "password", inputmode: "numeric", pattern: "[0-9]{4}", maxlength: 4, required: "" };
  const pinInput = /** @type {HTMLInputElement} */ (html("input", { ...pinAttributes, autocomplete: "off" }));
  const title = html("h2", { id: "authorization-title" }, _("Are you 18 or over?"));
  const explanation = html("p", {}, _("A backup may hold adult content."));
  const errorLine = html("p", { class: "warning", role: "alert" });
  const cancelButton = html("button", { type: "button", autofocus: "" }, _("Cancel"));
  const submitButton = html("button", { class: "go" }, _("Yes, 18 or over"));
  const form = html(
    "form",
    {},
    title,
    explanation,
    errorLine,
    html("div", { class: "actions" }, cancelButton, submitButton),
  );
  const dialog = /** @type {HTMLDialogElement} */ (
    html("dialog", { class: "panel", "aria-labelledby": title.id }, form)
  );
  /** @type {AuthorizationHeaders | null} */
  let acceptedHeaders = null;

  function showPinField() {
    title.textContent = _("The owner's PIN");
    pinInput.setAttribute("aria-labelledby", title.id);
    explanation.replaceWith(html("div", { class: "field" }, pinInput));
    submitButton.textContent = _("OK");
  }

  async function submitAnswer() {
    const headers = { "X-Backup-Authorization": JSON.stringify({ is_adult: true, pin: pinInput.value }) };
    pinInput.value = "";
    const result = await (await fetchApi("backup?check", { headers })).json();
    errorLine.textContent = result.error_message;
    if (result.needs_pin) showPinField();
    pinInput.focus();
    if (result.needs_pin || result.error_message) return;
    acceptedHeaders = headers;
    dialog.close();
  }

  cancelButton.onclick = () => dialog.close();
  form.onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    submitAnswer().catch((error) => {
      errorLine.textContent = error.message;
    });
  };
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(acceptedHeaders);
    };
  });
}
