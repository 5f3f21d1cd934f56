// The language selector for this device. The choice is stored in a cookie, so that the server receives it too.

const COOKIE_MAX_AGE_SECONDS = 365 * 24 * 60 * 60;
const languageSelect = /** @type {HTMLSelectElement} */ (document.getElementById("language"));
/** @type {() => unknown} */
let changeListener = () => location.reload();

/** @param {() => unknown} listener Called instead of a reload, so that the page keeps its typed text. */
export function onLanguageChange(listener) {
  changeListener = listener;
}

languageSelect.onchange = () => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS, which the board lacks
  document.cookie = `partyboard-language=${languageSelect.value}; path=/; max-age=${COOKIE_MAX_AGE_SECONDS}; samesite=lax`;
  changeListener();
};
