// The phone's lobby: name entry, seat selection or spectating, and opt-in to an adult game.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { _ } from "/static/texts.js";
import { showNotification } from "./notifications.js";
import { createSeatBadge } from "./seat-badge.js";
import { connection } from "./session.js";
import { sendUrgentAction } from "./stage.js";

/**
 * @typedef {{name: string, member_names: string[], badge?: number, is_closed: boolean}} Seat
 * @typedef {{game: string, offer: string, is_accepted: boolean, sides: Seat[], side: number | null}} AdultSignup
 * @typedef {object} State
 * @property {{game: string | null, seats: Seat[], spectator_names: string[], next_step_hint: string}} party
 * @property {{name: string, seat: number | null}} identity
 * @property {{seats_fixed: boolean, actions: {id: string, label: string, style: string, is_urgent: boolean}[]} | null} page
 * @property {{seating_id: string, is_spectator: boolean, has_album: boolean, opt_in?: AdultSignup}} lobby
 * @typedef {{replies?: {details: {taken_name?: string}}[], identity?: State["identity"]}} Message
 */

const getElement = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const nameInput = /** @type {HTMLInputElement} */ (getElement("name"));

/** @type {State} */
let state;
let isChangingSeat = false;
let wasSeatFixed = false;
/** @type {string | null} ID of the seating for which this phone chose to spectate. */
let spectatorSeatingId = null;
let duplicateName = "";
let participantJson = "";
let changeListener = () => {};

/** @param {() => void} listener Called when a tap in the lobby changes what the phone should render. */
export function onLobbyChange(listener) {
  changeListener = listener;
}

/** @param {Message} message */
export function handleLobbyMessage(message) {
  // The server also sends `you` after a reconnect, which must neither close the form nor discard typed text.
  if (message.identity && JSON.stringify(message.identity) !== participantJson) {
    participantJson = JSON.stringify(message.identity);
    [isChangingSeat, duplicateName] = [false, ""];
    if (message.identity.name) nameInput.value = message.identity.name;
  }
  for (const { details } of message.replies ?? []) duplicateName = details.taken_name ?? duplicateName;
}

/**
 * Render the lobby, and return whether the game may be shown.
 * @param {State} nextState
 */
export function showLobby(nextState) {
  state = nextState;
  // Close the seat form when the game needs input from this seat, so that the No button is visible.
  const isSeatFixed = Boolean(state.page?.seats_fixed) && state.identity.seat !== null;
  if (isSeatFixed && !wasSeatFixed) isChangingSeat = false;
  wasSeatFixed = isSeatFixed;
  const { party, identity: participant, lobby } = state;
  if (spectatorSeatingId !== lobby.seating_id) spectatorSeatingId = null;
  const isSpectator =
    Boolean(participant.name) && participant.seat === null && (lobby.is_spectator || spectatorSeatingId !== null);
  const hasRole = participant.seat !== null || isSpectator;
  const isSigningUp = Boolean(lobby.opt_in?.sides.length) && !isChangingSeat;
  const isChoosingSeat = (isChangingSeat || !hasRole) && !isSigningUp;
  const isFormOpening = isChoosingSeat && getElement("seating").hidden;
  getElement("seating").hidden = !isChoosingSeat;
  if (isFormOpening && !nameInput.value) nameInput.focus();
  getElement("stay").hidden = getElement("me").hidden = !hasRole;
  getElement("lobby").hidden = isChoosingSeat || isSigningUp || Boolean(party.game);
  render(
    getElement("seating-title"),
    hasRole ? _("Change name or seat") : participant.name ? _("Play, or just watch?") : _("Join the party"),
  );
  render(getElement("next"), party.next_step_hint);
  getElement("namesake").hidden = !duplicateName;
  for (const link of document.querySelectorAll("a.album")) link.toggleAttribute("hidden", !lobby.has_album);
  render(getElement("namesake"), _("I am {name}, on a new phone", { name: duplicateName }));
  render(
    getElement("seats"),
    ...party.seats.flatMap((seat, index) =>
      seat.is_closed ? [] : [createSeatButton(seat, index, () => requestSeat(index))],
    ),
  );
  showUrgentActions(isChoosingSeat);
  showSeat(hasRole, isSigningUp);
  showAdultSignup(isChoosingSeat, isSigningUp);
  return !(isChoosingSeat || isSigningUp);
}

/** Clear the seats on disconnect: without the server, permission to show an adult game's seats is unknown. */
export function clearLobby() {
  for (const id of ["seats", "me", "mates", "sides"]) render(getElement(id));
  getElement("adult").hidden = getElement("urgent-actions").hidden = true;
}

/** @param {boolean} isChoosingSeat If true, the form hides the game, so its No or Stop is repeated above the form. */
function showUrgentActions(isChoosingSeat) {
  const actions = isChoosingSeat ? (state.page?.actions ?? []) : [];
  const buttons = actions
    .filter((action) => action.is_urgent && action.style === "go")
    .map(({ id, label }) =>
      Object.assign(html("button", { class: "button go", "data-key": id }, label), {
        onclick: () => sendUrgentAction(id),
      }),
    );
  render(getElement("urgent-actions"), ...buttons);
  getElement("urgent-actions").hidden = buttons.length === 0;
}

/** @type {(hasRole: boolean, isSigningUp: boolean) => void} */
function showSeat(hasRole, isSigningUp) {
  const { party, identity: participant, lobby } = state;
  const [seats, seatIndex] =
    isSigningUp && lobby.opt_in ? [lobby.opt_in.sides, lobby.opt_in.side] : [party.seats, participant.seat];
  const seat = seatIndex === null ? null : seats[seatIndex];
  const badgeIndex = seat?.badge ?? seatIndex;
  const createBadge = () => (badgeIndex === null ? null : createSeatBadge(badgeIndex));
  document.body.dataset.seat = String(badgeIndex ?? "");
  const screenReaderHint = html("span", { class: "unseen" }, `: ${_("Change name or seat")}`);
  const omitSeatName = isSigningUp || seat?.badge !== undefined;
  const label = html(
    "span",
    { class: "label" },
    omitSeatName ? participant.name : `${participant.name} · ${seat?.name ?? _("Watching")}`,
  );
  render(getElement("me"), ...(hasRole ? [createBadge(), label, screenReaderHint] : []));
  render(getElement("badge"), createBadge());
  const [title, names] = seat ? [seat.name, seat.member_names] : [_("Watching"), party.spectator_names];
  render(getElement("mates"), ...(hasRole ? [html("b", {}, `${title}: `), names.join(", ")] : []));
}

/** @type {(isChoosingSeat: boolean, isSigningUp: boolean) => void} */
function showAdultSignup(isChoosingSeat, isSigningUp) {
  const { opt_in: optIn } = state.lobby;
  const isInvited = Boolean(optIn && !optIn.is_accepted);
  getElement("adult").hidden = !(isInvited || isSigningUp || (optIn && isChoosingSeat));
  getElement("adult").classList.toggle("last", isChoosingSeat && !isInvited);
  render(getElement("invited"), optIn?.offer);
  getElement("invited").hidden = getElement("opt-in").hidden = !isInvited;
  getElement("opt-out").hidden = isInvited;
  getElement("signing-up").hidden = !isSigningUp;
  const buttons = (isSigningUp && optIn ? optIn.sides : []).map((side, index) => {
    const button = createSeatButton(side, index, () => sendCommand({ type: "opt_in", game: optIn?.game, side: index }));
    button.setAttribute("aria-pressed", String(optIn?.side === index));
    return button;
  });
  render(getElement("sides"), ...buttons);
}

/** @type {(seat: Seat, index: number, onclick: () => void) => HTMLElement} */
function createSeatButton({ name, member_names: memberNames, badge }, index, onclick) {
  const label = html("span", {}, html("b", {}, name), html("small", {}, memberNames.join(", ") || _("Free")));
  const attributes = { type: "button", "data-seat": badge ?? index, "data-key": index };
  return Object.assign(html("button", attributes, createSeatBadge(badge ?? index), label), { onclick });
}

/** @param {number | null} seat */
async function requestSeat(seat) {
  const { seating_id: seatingId } = state.lobby;
  if (!(await sendCommand({ type: "take_seat", seat, expected_seating: seatingId }))) return;
  spectatorSeatingId = seat === null ? seatingId : null;
  setChangingSeat(false);
}

/** Give up the seat. If that leaves a game, it needs no typed name, and is sent again after a reconnect. */
function watchGame() {
  if (!state.page?.actions.some((action) => action.is_urgent)) return requestSeat(null);
  spectatorSeatingId = state.lobby.seating_id;
  connection.sendWithRetry({
    type: "take_seat",
    seat: null,
    name: state.identity.name,
    expected_seating: spectatorSeatingId,
  });
  setChangingSeat(false);
}

/**
 * Send `command` with the entered name. Resolve to whether it was accepted.
 * @param {object} command
 */
async function sendCommand(command) {
  const name = nameInput.value.trim();
  if (!name) {
    nameInput.focus();
    showNotification(_("Type your name first."));
    return false;
  }
  syncStoredName(name);
  return (await connection.request({ ...command, name }))?.status === "ok";
}

/** @param {boolean} isChanging */
function setChangingSeat(isChanging) {
  isChangingSeat = isChanging;
  if (!isChanging && state.identity.name) [nameInput.value, duplicateName] = [state.identity.name, ""];
  changeListener();
}

/** Store `name` if given, and return the stored name. Some browsers deny private tabs storage; the user then retypes it. */
function syncStoredName(name = "") {
  try {
    if (name) localStorage.name = name;
    return localStorage.name ?? "";
  } catch {
    return "";
  }
}

nameInput.value = syncStoredName();
nameInput.oninput = () => {
  duplicateName = "";
  getElement("namesake").hidden = true;
};
getElement("me").onclick = () => setChangingSeat(!isChangingSeat);
getElement("stay").onclick = () => setChangingSeat(false);
getElement("watch").onclick = watchGame;
getElement("namesake").onclick = () => connection.send({ type: "assume_identity", name: duplicateName });
getElement("opt-in").onclick = () => sendCommand({ type: "opt_in", game: state.lobby.opt_in?.game });
getElement("opt-out").onclick = () => connection.sendWithRetry({ type: "opt_out" });
getElement("seating").onsubmit = (event) => {
  event.preventDefault();
  getElement("seats").querySelector("button")?.focus();
};
