// The cache of what the page reads over HTTP. All of it may contain adult content, so it is cleared in one place.

import { fetchJson, getErrorMessage } from "./server.js";

/**
 * @typedef {{data?: any, errorMessage?: string}} Resource Empty until the first response.
 * @typedef {{path: string, resource: Resource, isStale: boolean}} CacheEntry
 */

/** @type {Map<string, CacheEntry>} */
const entriesByKey = new Map();
let changeListener = () => {};

/** @param {() => void} listener Called when a resource has loaded or must be reloaded. It should render the page. */
export function onResourceChange(listener) {
  changeListener = listener;
}

/**
 * Return the cached resource at `path`, and load it if it is missing or stale. While it loads, the previous response
 * for the same path is returned, whatever its query was.
 * @param {string} path
 * @returns {Resource}
 */
export function getResource(path) {
  const [key] = path.split("?");
  const previous = entriesByKey.get(key);
  if (previous?.path === path && !previous.isStale) return previous.resource;
  const entry = { path, resource: previous?.resource ?? {}, isStale: false };
  entriesByKey.set(key, entry);
  loadEntry(entry);
  return entry.resource;
}

/** @param {CacheEntry} entry If it is removed or replaced meanwhile, the response is never read. */
async function loadEntry(entry) {
  try {
    entry.resource = { data: await fetchJson(entry.path) };
  } catch (error) {
    entry.resource = { errorMessage: getErrorMessage(error) };
  }
  changeListener();
}

/** Reload each resource at its next use, and render the page. */
export function invalidateResources() {
  for (const entry of entriesByKey.values()) entry.isStale = true;
  changeListener();
}

export function clearResources() {
  entriesByKey.clear();
}
