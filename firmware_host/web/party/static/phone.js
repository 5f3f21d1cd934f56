// The phone's entry point: shows the lobby until there is a seat and a game, and then the game.

import { onLanguageChange } from "/static/language.js";
import { refreshTranslations } from "/static/texts.js";
import { letGo } from "./hold.js";
import { showLesson } from "./lesson-phone.js";
import { clearLobby, handleLobbyMessage, onLobbyChange, showLobby } from "./lobby.js";
import { showApprovalRequests } from "./lobby-approvals.js";
import { showExtraLanguages } from "./lobby-languages.js";
import { clearTermList, showTerms } from "./lobby-terms.js";
import { showNotification } from "./notifications.js";
import { connection, startSession } from "./session.js";
import { clearGame, handleGameMessage, showGame } from "./stage.js";
import { showTurnNotification } from "./your-turn.js";

/** @type {any} The accumulated server state; each message contains only the changed keys. */
const state = {};

/** @param {any} message */
async function onMessage(message) {
  Object.assign(state, message);
  if (state.party.language !== document.documentElement.lang) await refreshTranslations();
  handleLobbyMessage(message);
  handleGameMessage(message);
  await renderPage();
  const rejection = message.replies?.find((/** @type {any} */ reply) => reply.error_message);
  const notification = rejection?.error_message ?? message.notification;
  const hasBanner = state.approvals.outgoing || state.approvals.incoming.length > 0;
  if (notification && (rejection || !hasBanner)) showNotification(notification);
}

async function renderPage() {
  const { party, identity: participant, page, lobby } = state;
  showApprovalRequests(state.approvals);
  showTurnNotification(page?.your_turn === true, party.sound);
  const lessonRendered = showLesson(state.lesson);
  const game = showLobby(state) ? party.game : null;
  showTerms(lobby.terms);
  showExtraLanguages(lobby.extra_languages);
  await showGame("phone", game, participant.seat, page);
  await lessonRendered;
}

const joinCode = location.pathname.match(/^\/j\/(.+)/i)?.[1];
if (joinCode) history.replaceState(null, "", "/join");

onLobbyChange(renderPage);
onLanguageChange(() => refreshTranslations().then(connection.reconnect));
startSession({
  joinCode,
  onMessage,
  onJoin() {
    if (new URLSearchParams(location.search).get("then") === "host") location.replace("/host");
  },
  // Clear secrets on disconnect, since the server can no longer send the update that hides them.
  onDisconnect() {
    letGo();
    clearGame();
    clearLobby();
    clearTermList();
    showLesson(null);
    showApprovalRequests({ incoming: [], outgoing: null });
  },
});
