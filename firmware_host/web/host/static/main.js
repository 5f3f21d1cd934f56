// Entry point of the host's page. It receives the state from the board, and renders every section from it.

import { placeIcons } from "/static/icons.js";
import { onLanguageChange } from "/static/language.js";
import { render } from "/static/render.js";
import { refreshTranslations } from "/static/texts.js";
import { renderActionPanel } from "./action-panel.js";
import { renderApprovals } from "./approvals.js";
import { renderDeckImport, schedulePreview } from "./deck-import.js";
import { renderDeckList } from "./deck-list.js";
import { getElement, sectionContainer } from "./elements.js";
import { renderGuestDeck } from "./guest-deck.js";
import { renderGuests } from "./guests.js";
import { renderHistory } from "./history.js";
import { clearMessages, renderOfflineMessage, setOfflineReason, showNotification } from "./messages.js";
import { clearResources, invalidateResources, onResourceChange } from "./resources.js";
import { connection } from "./server.js";
import { renderSettings } from "./settings.js";
import { renderSystem } from "./system.js";
import { renderTrackEditor } from "./track-editor.js";

/**
 * @typedef {object} HostView See engine/pages/host.py.
 * @property {boolean} is_unlocked
 * @property {string | null} game_title
 * @property {string} storage_warning
 * @property {import("./settings.js").Settings} settings
 * @property {import("./guests.js").Roster} roster
 * @property {import("./guest-deck.js").GuestTermCounts} guest_terms
 * @property {import("./system.js").SystemStatus} system
 * @typedef {object} PageState
 * @property {HostView | null} host Null unless this browser is the host.
 * @property {import("./action-panel.js").Panel | null} panel Null unless this browser is the host.
 * @property {import("./approvals.js").Approvals} approvals
 */

const JOIN_TIMEOUT_MS = 4000;
const sections = /** @type {HTMLElement[]} */ ([...sectionContainer.querySelectorAll("[data-section]")]);

/** @type {PageState | null} */
let state = null;
let isOffline = false;

const getActiveSection = () => sections.find(({ dataset }) => location.hash === `#${dataset.section}`) ?? sections[0];
const focusActiveSection = () => getActiveSection().querySelector("h2")?.focus();

function renderPage() {
  renderOfflineMessage(isOffline);
  if (!state) return;
  const { host, panel, approvals } = state;
  renderApprovals(approvals, Boolean(host));
  render(getElement("#storage-warning"), host?.storage_warning);
  getElement("nav").hidden = !host;
  for (const section of sections) {
    section.hidden = section !== getActiveSection();
    getElement(`nav [href="#${section.dataset.section}"]`).ariaCurrent = section.hidden ? null : "page";
  }
  if (panel) renderActionPanel(panel);
  if (host) renderSections(host, getActiveSection().dataset.section);
  // Without a connection, the page cannot know whether adult content has been locked.
  if (!host || (isOffline && host.is_unlocked)) detachSections();
  else if (!sectionContainer.isConnected) getElement("main").append(sectionContainer);
}

/** @type {(host: HostView, activeName: string | undefined) => void} */
function renderSections(host, activeName) {
  renderSettings(host);
  if (activeName === "track") renderTrackEditor(host.settings);
  renderGuestDeck(host.guest_terms);
  renderDeckImport(host.is_unlocked);
  renderDeckList(activeName === "decks");
  renderHistory(activeName === "history");
  renderGuests(host.roster);
  renderSystem(host.system, activeName === "system");
}

/** Remove all sections from the document. Their fields keep their values. */
function detachSections() {
  if (!sectionContainer.isConnected) return;
  sectionContainer.remove();
  clearMessages();
}

/** @param {Partial<PageState> & {notification?: string, replies?: unknown}} message Has only the changed parts. */
function handleMessage({ notification, replies: _replies, ...changes }) {
  const [previous, wasOffline] = [state, isOffline];
  state = /** @type {PageState} */ ({ ...state, ...changes });
  isOffline = false;
  const [previousHost, host] = [previous?.host, state.host];
  if (previousHost?.is_unlocked && !host?.is_unlocked) {
    clearResources();
    clearMessages();
  }
  const haveResourcesChanged =
    previousHost?.is_unlocked !== host?.is_unlocked || previousHost?.game_title !== host?.game_title;
  if (wasOffline || haveResourcesChanged) invalidateResources();
  else if (Object.keys(changes).length) renderPage();
  if (host && notification) showNotification(notification);
  if (host && previousHost === null) {
    scrollTo(0, 0);
    focusActiveSection();
  }
}

/** Join the party if this is the board's own computer. Any other browser that is not a guest goes to the join form. */
async function joinParty() {
  const response = await fetch("/join", { method: "POST", signal: AbortSignal.timeout(JOIN_TIMEOUT_MS) });
  if (response.status === 200) location.replace("/join?then=host");
  if (response.status !== 204) throw new Error(`POST /join returned status ${response.status}`);
}

sectionContainer.remove();
sectionContainer.hidden = false;
placeIcons();
onResourceChange(renderPage);
onLanguageChange(async () => {
  await refreshTranslations();
  connection.reconnect();
});
addEventListener("hashchange", () => {
  invalidateResources();
  focusActiveSection();
});
connection.start({
  beforeConnect: joinParty,
  onMessage: handleMessage,
  onConnect() {
    setOfflineReason("");
    schedulePreview(); // it may have failed, or be in another language
  },
  onDisconnect() {
    isOffline = true;
    renderPage();
  },
});
