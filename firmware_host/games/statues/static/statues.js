// Lost Statues on the TV and on phones. Every word and every legal move comes with the page.

import { html } from "/static/dom.js";
import { card } from "./statues-cards.js";

function piles({ discards, pile, wanted, news }) {
  const covered = discards.slice(0, -1).map((under) => card(under, "div", { "aria-hidden": "true" }));
  return [
    html("div", { class: "stock" }, html("b", {}, pile.count), html("span", { "data-fit": "width" }, pile.name)),
    html("div", { class: "discards" }, ...covered, card(discards[discards.length - 1], "div", { role: "img", "data-key": discards[discards.length - 1].id })),
    html("p", { class: "latest" }, html("b", {}, wanted), html("span", {}, news)),
  ];
}

function players(page) {
  return page.players.map(({ name, count, holds, up }, seat) => {
    const backs = Array.from({ length: count }, () => html("i"));
    return html("li", { "data-seat": seat, "aria-current": up },
      html("b", { "data-fit": "width" }, name), html("span", {}, holds), html("div", { class: "backs" }, ...backs));
  });
}

function banner({ banner: said }) {
  return said ? [html("p", { "data-key": said.headline }, html("b", {}, said.headline), html("span", {}, said.detail))] : [];
}

// What the whole table may see. Returns its parts, and the function that fills them.
function common(frame) {
  const parts = {
    status: html("h2", { "data-fit": "width" }),
    piles: html("div", { class: "piles" }),
    players: html("ul", { class: "players" }),
    banner: html("div", { class: "banner", role: "status" }),
  };
  return [parts, (page) => {
    frame.render(parts.status, page.status);
    frame.render(parts.piles, ...piles(page));
    frame.render(parts.players, ...players(page));
    frame.render(parts.banner, ...banner(page));
  }];
}

export function tv(root, frame) {
  const [parts, draw] = common(frame);
  const title = html("p", { class: "title" });
  root.append(title, parts.status, parts.piles, parts.players, parts.banner);
  return (page) => {
    title.textContent = page.title;
    draw(page);
  };
}

export function phone(root, frame) {
  const [parts, drawCommon] = common(frame);
  const hand = html("div", { class: "hand", role: "group" });
  const moves = html("div", { class: "moves" });
  const shout = html("button", { class: "button quiet shout", type: "button", "data-tap": "always" });
  root.append(parts.players, parts.status, parts.banner, parts.piles, hand, html("div", { class: "dock" }, shout, moves));
  let page, picked, shouting = false;

  function held(shown, place) {
    const button = card(shown, "button", { type: "button", "data-key": `${shown.id}/${place}`, "data-tap": "always" });
    button.disabled = !page.buttons.some((move) => move.card === shown.id);
    button.setAttribute("aria-pressed", place === page.hand.cards.findIndex(({ id }) => id === picked));
    button.onclick = () => { picked = shown.id; draw(); };
    return button;
  }

  function offer({ id, label, shout_id: shoutId }, place) {
    const look = place ? "button" : "button go";
    const button = html("button", { class: look, type: "button", "data-key": id }, label);
    button.onclick = async () => {
      // A move that is refused, or comes too late, keeps its card picked and its shout.
      if (!(await frame.send((shouting && shoutId) || id))) return;
      [shouting, picked] = [false, firstPick()];
      draw();
    };
    return button;
  }

  /** Zeus is never picked for you: he can cut in at any time, so a stray tap would play him. */
  function firstPick() {
    return (page.buttons.find((move) => move.card !== "zeus") || {}).card;
  }

  function draw() {
    drawCommon(page);
    hand.setAttribute("aria-label", page.hand.name);
    frame.render(hand, ...page.hand.cards.map(held));
    frame.render(moves, ...page.buttons.filter((move) => !move.card || move.card === picked).map(offer));
    shout.hidden = !page.shout;
    shout.setAttribute("aria-pressed", shouting);
    if (page.shout) frame.render(shout, html("b", {}, page.shout.label), html("small", {}, page.shout.advice));
  }

  shout.onclick = () => { shouting = !shouting; draw(); };
  return (next) => {
    const buttons = next.actions.filter(({ style }) => style !== "custom").map((action) => ({ ...action, ...action.details }));
    page = { buttons, hand: { name: "", cards: [] }, ...next }; // a watcher has no hand
    if (!picked || !page.buttons.some((move) => move.card === picked)) picked = firstPick();
    draw();
  };
}
