// Translation lookup. The server embeds the catalogue for the page's language in the page; see docs/languages.md.

/** @typedef {Record<string, string | number>} Values */
/**
 * @typedef {object} Catalogue
 * @property {Record<string, string[]>} texts The scripts' translations, by English text.
 * @property {string} forms The plural form index, one digit, for each count below 200.
 * @property {string[]} page The texts of the page's HTML, in the same order in every language.
 */

const TRANSLATABLE_NODES_XPATH = "//text()[normalize-space()] | //@aria-label | //@title | //@placeholder";

let catalogue = readCatalogue(document);
const staticTexts = findStaticTexts();

/** @type {(page: Document) => Catalogue} */
function readCatalogue(page) {
  const meta = /** @type {HTMLMetaElement | null} */ (page.querySelector('meta[name="texts"]'));
  return meta ? JSON.parse(meta.content) : { texts: {}, forms: "", page: [] };
}

/** Find the nodes that the server translated. This runs before any guest's text is on the page. */
function findStaticTexts() {
  const result = document.evaluate(TRANSLATABLE_NODES_XPATH, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: result.snapshotLength }, (_item, index) => {
    const node = /** @type {Node} */ (result.snapshotItem(index));
    return { node, textIndex: catalogue.page.indexOf(String(node.nodeValue).trim()) };
  }).filter(({ textIndex }) => textIndex >= 0);
}

/**
 * Switch to the language in which the server now serves this page. A reload would lose typed text and mute a TV.
 * The caller must render its own texts again. If the request fails, the language is unchanged.
 */
export async function refreshTranslations() {
  const response = await fetch(location.pathname, { cache: "no-store" }).catch(() => null);
  if (!response || !response.ok || response.redirected) return;
  const page = new DOMParser().parseFromString(await response.text().catch(() => ""), "text/html");
  const nextCatalogue = readCatalogue(page);
  if (nextCatalogue.page.length !== catalogue.page.length) return;
  for (const { node, textIndex } of staticTexts) {
    node.nodeValue = String(node.nodeValue).replace(catalogue.page[textIndex], () => nextCatalogue.page[textIndex]);
  }
  catalogue = nextCatalogue;
  document.documentElement.lang = page.documentElement.lang;
  const languageSelect = /** @type {HTMLSelectElement | null} */ (document.getElementById("language"));
  if (languageSelect) languageSelect.value = page.documentElement.lang;
}

/** @type {(text: string, values: Values) => string} */
const interpolate = (text, values) => text.replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));

/**
 * @param {string} message
 * @param {Values} values
 */
export function _(message, values = {}) {
  const { texts } = catalogue;
  return interpolate(texts[message] ? texts[message][0] : message, values);
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count Substituted for `{count}`.
 * @param {Values} values
 */
export function ngettext(singular, plural, count, values = {}) {
  const { texts, forms: pluralForms } = catalogue;
  const formIndex = Number(pluralForms[count < 100 ? count : 100 + (count % 100)]);
  const text = texts[singular] ? texts[singular][formIndex] : count === 1 ? singular : plural;
  return interpolate(text, { count: count.toLocaleString(document.documentElement.lang), ...values });
}
