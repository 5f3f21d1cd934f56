// The TV's frame: the lobby, the invitation and the sound.

import { html, svg } from "/static/dom.js";
import { icon } from "/static/icons.js";
import { showBoardScreen } from "./board-screen.js";
import { fitTexts } from "./fit.js";
import { startKioskSound } from "./kiosk.js";
import { showLesson } from "./lesson-tv.js";
import { startSession } from "./session.js";
import { render } from "/static/render.js";
import { createSeatBadge } from "./seat-badge.js";
import { setPersistentNotification, showNotification } from "./notifications.js";
import { play, sound } from "./sounds.js";
import { clearGame, showGame, handleGameMessage } from "./stage.js";
import { showSystem } from "./system.js";
import { _, refreshTranslations } from "/static/texts.js";

const QUIET_ZONE = 3;
const byId = (id) => document.getElementById(id);
const state = {};

async function onMessage(message) {
  Object.assign(state, message);
  const { party, page, invitation, lesson } = state;
  if (party.language !== document.documentElement.lang) await refreshTranslations();
  const playing = Boolean((party.game && page) || lesson);
  document.body.classList.toggle("playing", playing);
  byId("title").classList.toggle("unseen", playing);
  byId("lobby").hidden = playing;
  render(byId("seats"), ...party.seats.map(seatCard));
  render(byId("watchers"), party.spectator_names.length > 0 && `${_("Watching")}: ${party.spectator_names.join(", ")}`);
  render(byId("tally"), party.tally);
  render(byId("next"), party.next_step_hint);
  showInvitation(invitation);
  showSystem(state.system, qrCode);
  showBoardScreen(state.oled_mirror);
  showSound();
  handleGameMessage(message);
  await Promise.all([showGame("tv", party.game, null, page), showLesson(lesson)]);
  if (!playing || lesson) fitTexts();
  const [request] = state.approvals.incoming;
  setPersistentNotification(request ? `${request.name}: ${request.question} ${request.hint}` : "");
  if (message.notification) showNotification(message.notification);
  if (message.cue) play(message.cue);
}

/** Without the board nothing says that what is shown may still be. */
function blank() {
  setPersistentNotification("");
  showLesson(null);
  clearGame();
  showBoardScreen(null);
  render(byId("seats"));
  render(byId("watchers"));
  render(byId("tally"));
  showSystem({ wifi: null, problems: [], code: null, storage_warning: "" }, qrCode);
}

function seatCard({ name, member_names: memberNames }, seat) {
  const names = html("p", {}, memberNames.join(", ") || _("Free"));
  return html("li", { "data-seat": seat, "data-fit": "box" }, createSeatBadge(seat), html("h2", { "data-fit": "width" }, name), names);
}

function showInvitation(invitation) {
  byId("corner").hidden = false;
  render(byId("qr"), invitation && qrCode(invitation.modules));
  const [before, after] = _("or open {address}", { address: "\n" }).split("\n");
  const where = invitation ? [before, html("b", {}, invitation.address), after] : [_("The board is on no network.")];
  render(byId("address"), ...where);
  render(byId("short-code"), invitation && invitation.code);
}

function qrCode(rows, label = _("QR code to join")) {
  const dots = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg("svg", { viewBox, role: "img", "aria-label": label }, svg("path", { d: dots.join("") }));
}

function showSound() {
  render(byId("sound"), icon(sound.on ? "sound" : "muted"), sound.on ? _("Sound") : _("Press for sound"));
}

byId("sound").onclick = () => sound.toggle().then(showSound);
sound.onChange(showSound);
startKioskSound();
startSession({ onMessage, onDisconnect: blank });
