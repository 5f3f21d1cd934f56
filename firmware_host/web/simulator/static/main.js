// The page knows no game. It closes contacts, and shows what the board's devices were sent.

import { html } from "/static/dom.js";
import { placeIcons } from "/static/icons.js";
import { createConnection } from "/static/connection.js";
import { render } from "/static/render.js";
import { drawLegend, drawTrack } from "/static/track.js";
import { _ } from "/static/texts.js";
import { Buttons, isPlay } from "./buttons.js";
import { Buzzer } from "./buzzer.js";
import { wireDial } from "./dial.js";
import { wireGamepads } from "./gamepads.js";
import { Oled } from "./oled.js";
import { Strip } from "./strip.js";

const LINKS = { TV: _("TV"), Phone: _("Phone"), Host: _("Host") };

const one = (selector) => document.querySelector(selector);
const all = (selector) => document.querySelectorAll(selector);
const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

const { start, send } = createConnection("/simulator/socket", { usesPing: false });
start({ onMessage, onConnect: () => onState(true), onDisconnect: () => onState(false) });
const oled = new Oled(one("#oled"));
const strip = new Strip(one("#strip"));
const buzzer = new Buzzer();
const buttons = new Buttons(all("[data-button]"), one("#latch"), send);

// A message holds only what has changed.
function onMessage(news) {
  if (news.board) build(news.board);
  if (news.oled) oled.show(bytes(news.oled.pixels), news.oled.contrast);
  if (news.strip) strip.show(bytes(news.strip.leds));
  if (news.buzzer) buzzer.play(news.buzzer);
  if (news.cables) showCables(news.cables);
}

function onState(connected) {
  document.body.classList.toggle("offline", !connected);
  buttons.releaseAll();
  buzzer.hush();
  if (!connected) oled.show(new Uint8Array(0), 0); // a stopped board is locked, so no term may stay
  notify(connected ? "" : _("Waiting for the board. Is “partyboard sim” still running?"));
}

function build(board) {
  render(one("#track"), drawTrack(board.track));
  strip.lay(board);
  buttons.fit(board.buttons);
  const link = ([name, href]) => html("a", { href, target: "_blank" }, LINKS[name] ?? name);
  render(one("nav"), ...Object.entries(board.links).map(link));
  one("nav").hidden = !one("nav a");
}

function showCables({ plugged, fault }) {
  for (const cable of all("[data-part]")) {
    cable.setAttribute("aria-checked", plugged[cable.dataset.part]);
  }
  notify(plugged.power ? "" : `${fault ?? _("The power is off.")} ${_("Switch Power on to start again.")}`);
}

function notify(text) {
  one("#notice").textContent = text;
}

function mute(muted) {
  buzzer.mute(muted);
  one("#mute").setAttribute("aria-pressed", muted);
  try {
    localStorage.muted = muted;
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
}

function wasMuted() {
  try {
    return localStorage.muted === "true";
  } catch {
    return false;
  }
}

function wireTools() {
  const toggleSound = () => mute(one("#mute").getAttribute("aria-pressed") === "false");
  const showHelp = () => {
    buttons.releaseAll();
    one("#help").showModal();
  };
  one("#mute").addEventListener("click", toggleSound);
  one("#show-help").addEventListener("click", showHelp);
  addEventListener("keydown", (event) => {
    const tool = { m: toggleSound, h: showHelp, "?": showHelp }[event.key.toLowerCase()];
    if (isPlay(event) && !event.repeat) tool?.();
  });
  for (const cable of all("[data-part]")) {
    cable.addEventListener("click", () => {
      const act = cable.getAttribute("aria-checked") === "true" ? "unplug" : "plug";
      send({ [act]: cable.dataset.part });
    });
  }
}

placeIcons();
for (const place of all("[data-legend]")) place.append(drawLegend());
wireDial(one("#dial"), send);
wireGamepads(send);
wireTools();
mute(wasMuted());
for (const touch of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(touch, () => buzzer.wake(), { capture: true });
}
// What the mouse clicks does not take the focus, so the space bar stays the red button.
addEventListener("mousedown", (event) => {
  if (!event.target.closest(":is(header, main) :is(a, button)")) return;
  event.preventDefault();
  document.activeElement.blur();
});
