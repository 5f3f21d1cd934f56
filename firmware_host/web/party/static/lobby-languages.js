// The languages in which this guest reads cards, besides the phone's.

import { createLanguageCheckboxes } from "/static/language-checkboxes.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { connection } from "./session.js";

const getElement = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string[]} languages */
async function sendLanguages(languages) {
  const reply = await connection.request({ type: "set_extra_languages", languages });
  return reply?.status === "ok";
}

/**
 * Show the checkboxes with the lobby or, during a game, with the seat selection form.
 * @param {string[] | undefined} extraLanguages Undefined until the guest has a name.
 */
export function showExtraLanguages(extraLanguages) {
  const list = getElement("extra-languages");
  list.hidden = !extraLanguages || (getElement("lobby").hidden && getElement("seating").hidden);
  if (!extraLanguages) return;
  const ownLanguage = document.documentElement.lang;
  render(list, ...createLanguageCheckboxes(_("I also read cards in"), ownLanguage, extraLanguages, sendLanguages));
}
