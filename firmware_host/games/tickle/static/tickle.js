// The Tickling Contest on the TV and on phones.

import { html } from "/static/dom.js";
import { picture } from "./tickle-art.js";
import { hexMap } from "./tickle-map.js";

const COUNTERS = 5;
const FEATHERS_A_ROW = 5;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function portrait(page, what) {
  return picture(what, what in page.figures && page.figures[what].giggling);
}

function member(page, figure, number) {
  const counters = times(COUNTERS, (count) => html("i", count < figure.counters ? {} : { class: "lost" }));
  return html("li", { "aria-label": figure.label }, portrait(page, figure.at ? number : "bin"), html("span", {}, ...counters));
}

function sideCard(page, side, number) {
  const feathers = times(page.goal, (count) => html("span", count < side.feathers ? { class: "won" } : {}, picture("feather")));
  const team = page.figures.flatMap((figure, index) => figure.side === number ? [member(page, figure, index)] : []);
  return html("section", { class: page.decider === number ? "side deciding" : "side", "data-side": number },
    html("h2", {}, html("span", { "data-fit": "width" }, side.name), html("span", { class: "eggs" }, ...times(side.eggs, () => picture("egg")))),
    html("div", { class: page.goal > FEATHERS_A_ROW ? "feathers many" : "feathers", role: "img", "aria-label": side.label }, ...feathers),
    html("ul", {}, ...team));
}

function stage(page) {
  const { pictures, caption, moving } = page.stage;
  return [
    html("div", { class: moving ? "cast moving" : "cast" }, ...pictures.map((what) => portrait(page, what))),
    html("h2", {}, caption),
    html("p", { "data-side": page.decider === null ? "" : page.decider }, page.prompt),
  ];
}

function button(page, offer, send) {
  const quiet = offer.picture === "back" || offer.picture === "rest";
  const attributes = { type: "button", class: quiet ? "button quiet" : "button", "data-key": offer.id };
  const element = html("button", attributes, portrait(page, offer.picture), offer.label);
  element.addEventListener("click", () => send(offer.id));
  return element;
}

function show(root, frame) {
  const [map, drawMap] = hexMap(frame);
  const [scene, buttons, sides] = ["scene", "buttons", "sides"].map((name) => html("div", { class: name }));
  root.append(scene, map, buttons, sides);
  return (sent) => {
    // The shared rematch action has no details.
    const page = { ...sent, offers: sent.actions.map((action) => ({ picture: "again", ...action, ...action.details })) };
    drawMap(page);
    frame.render(scene, ...stage(page));
    frame.render(buttons, ...page.offers.filter((offer) => offer.picture !== null).map((offer) => button(page, offer, frame.send)));
    frame.render(sides, ...page.sides.map((side, number) => sideCard(page, side, number)));
  };
}

export { show as phone, show as tv };
