// The checkboxes for the languages in which a person reads cards. Phones and the host's page share them.

import { html } from "./dom.js";
import { resetFields } from "./render.js";

/**
 * Return the children of a `details.language-checkboxes` element. The languages are those of `select#language`.
 * @param {string} title
 * @param {string | null} ownLanguage Has no checkbox, since the person always reads it.
 * @param {string[]} checkedLanguages
 * @param {(languages: string[]) => Promise<boolean>} sendChange The change is reverted if this resolves to false.
 */
export function createLanguageCheckboxes(title, ownLanguage, checkedLanguages, sendChange) {
  const select = /** @type {HTMLSelectElement} */ (document.getElementById("language"));
  const options = [...select.options].filter(({ value }) => value && value !== ownLanguage);
  const labels = options.map(({ value, text }) => {
    const checkbox = html("input", { type: "checkbox", value });
    Object.assign(checkbox, { checked: checkedLanguages.includes(value) });
    return html("label", { lang: value, "data-key": value }, checkbox, text);
  });
  const list = html("div", { role: "group", "aria-label": title }, ...labels);
  list.onchange = async (/** @type {Event} */ event) => {
    const group = /** @type {HTMLElement} */ (event.currentTarget);
    const checkboxes = [...group.querySelectorAll("input")].filter(({ checked }) => checked);
    if (!(await sendChange(checkboxes.map(({ value }) => value)))) resetFields(group);
  };
  const checkedNames = options.filter(({ value }) => checkedLanguages.includes(value)).map(({ text }) => text);
  return [html("summary", {}, checkedNames.length ? `${title}: ${checkedNames.join(", ")}` : `${title}…`), list];
}
