// Red Polka Dots: everybody's ladder and hand on the TV, and one player's buttons on a phone.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";

const STAGES = [1, 2];
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568"];
const FEW = 4; // players, for whom the TV has room for two lines each

const flags = (states) => Object.keys(states).filter((name) => states[name]).join(" ");
const line = (name, text) => (text ? [html("p", { class: name }, text)] : []);

function cards(list) {
  const card = ({ kind, face, name }) => {
    const pile = kind === "dot" && face !== "1";
    const label = pile ? `${name} ×${face}` : name;
    const attributes = { class: `card ${kind}`, role: "img", "aria-label": label, title: label };
    return html("span", attributes, kind !== "dot" || pile ? face : "");
  };
  return html("span", { class: "cards" }, ...list.map(card));
}

function ladder(player, page) {
  const stage = (number) => html("i", { class: flags({ stage: true, done: player.stage >= number }) });
  const rung = ({ symbols, name }, at) => {
    const states = { rung: true, done: player.rungs.includes(at + 1), next: player.next === at + 1 };
    return html("span", { class: flags(states), title: name }, symbols);
  };
  const attributes = { class: "ladder", role: "img", "aria-label": player.progress };
  return html("div", attributes, ...STAGES.map(stage), ...page.ladder.map(rung));
}

function seat(player, page) {
  const name = html("h3", { "data-fit": "width" }, player.name, " ", html("small", {}, player.caption));
  const states = { player: true, [player.colour]: true, up: player.up, left: player.left };
  return html("li", { class: flags(states) }, name, ladder(player, page), cards(player.cards));
}

function die(number) {
  const pip = (place) => html("i", { class: flags({ pip: (PIPS[number] || "").includes(place) }) });
  return html("div", { class: "die", role: "img", "aria-label": number }, ...[..."012345678"].map(pip));
}

function clock({ seconds, level }) {
  const face = html("div", { class: "clock", role: "timer" }, html("b", {}, String(seconds)));
  face.style.setProperty("--level", level);
  return face;
}

function scene(now) {
  const answer = ({ name, agreed }) =>
    html("li", { class: flags({ agreed }) }, `${agreed ? "✓" : "?"} ${name}`);
  const picture = now.die ? [die(now.die)] : now.seconds ? [clock(now)] : [];
  const words = html(
    "div",
    { class: "words" },
    html("h2", {}, now.headline),
    ...line("detail", now.detail),
    ...(now.answers ? [html("ul", { class: "answers" }, ...now.answers.map(answer))] : []),
    ...line("note", now.note),
  );
  return html("div", { class: `scene ${now.kind}` }, ...picture, words);
}

export function tv(root, frame) {
  const [side, players] = [html("div", { class: "side", "data-fit": "box" }), html("ol", { class: "players" })];
  root.append(players, side);
  return (page) => {
    players.classList.toggle("few", page.players.length <= FEW);
    frame.render(players, ...page.players.map((player) => seat(player, page)));
    frame.render(side, html("p", { class: "title" }, page.words.title), scene(page.scene));
  };
}

function button(style, key, onClick, ...content) {
  const attributes = { type: "button", class: `button ${style}`, "data-key": key };
  const element = html("button", attributes, ...content);
  element.addEventListener("click", onClick);
  return element;
}

function sends(frame, style, action, ...content) {
  return button(style, action, () => frame.send(action), ...content);
}

/** No, Stop and Leave never wait, and are sent again if the line was dead. */
function urgent(frame, style, key) {
  // The target is fixed when the finger lands, in case the proposal changes before the click.
  let pressedId = null;
  const element = button(style, key, (event) => frame.sendUrgent((event.detail && pressedId) || element.dataset.actionId));
  element.addEventListener("pointerdown", () => { pressedId = element.dataset.actionId; });
  element.dataset.tap = "always";
  return element;
}

function label(...labelled) {
  for (const [element, text] of labelled) {
    element.hidden = !text;
    render(element, text);
  }
}

// The dock's buttons are never replaced, so a finger that is already down on one is never lost.
function answering(root, frame) {
  const no = urgent(frame, "go", "no");
  const yes = sends(frame, "yes", "yes");
  const terms = html("p", { class: "terms" });
  yes.dataset.tap = "slow";
  root.append(terms, no, yes);
  root.hidden = true;

  return ({ you, scene: now }) => {
    if (you.no && root.hidden) window.scrollTo(0, 0);
    root.className = `answer ${now.kind}`;
    root.hidden = !you.no;
    if (you.no) no.dataset.actionId = you.no.id;
    label([no, you.no && you.no.label], [yes, you.yes && you.yes.label], [terms, you.yes && you.yes.details.terms]);
  };
}

/** The question opens above its button, so that a double tap ends on "Stay". */
function leaving(root, frame) {
  const question = html("p", { class: "terms", role: "status" });
  const leave = urgent(frame, "", "leave");
  const door = button("quiet", "door", () => draw(!sure));
  door.dataset.tap = "always";
  root.append(question, leave, door);
  let words = {};
  let sure = false;

  function draw(asking) {
    sure = asking;
    root.classList.toggle("asking", sure);
    label([question, sure && words.question], [leave, sure && words.yes], [door, sure ? words.no : words.label]);
  }

  return ({ you }) => {
    words = you.leave ? { label: you.leave.label, ...you.leave.details } : {};
    if (you.leave) leave.dataset.actionId = you.leave.id;
    draw(sure && Boolean(you.leave));
  };
}

export function phone(root, frame) {
  const [top, buttons, table, answer, exit] = ["top", "buttons", "table", "answer", "exit"].map((name) => html("div", { class: name }));
  const [drawAnswer, drawExit] = [answering(answer, frame), leaving(exit, frame)];
  root.append(top, buttons, table, html("div", { class: "dock" }, answer, exit));

  function choice({ id, label: title, value: detail, details: { cards: shown } }) {
    const words = html("span", {}, html("b", {}, title), " ", html("small", {}, detail));
    return sends(frame, "choice", id, words, cards(shown));
  }

  return (sent) => {
    const withRole = (role) => sent.actions.filter(({ details }) => details.role === role);
    const [[no], [yes], [leave], [backAction]] = ["no", "yes", "leave", "back"].map(withRole);
    const page = { ...sent, you: { choices: withRole("choice"), no, yes, leave, back: backAction } };
    const { you, players } = page;
    const order = [...players.slice(frame.seat), ...players.slice(0, frame.seat)];
    const [own, ...others] = order.map((player) => seat(player, page));
    const back = you.back ? [sends(frame, "quiet", you.back.id, you.back.label)] : [];
    frame.render(top, scene(page.scene));
    frame.render(buttons, html("ol", { class: "players" }, own), ...you.choices.map(choice), ...back);
    frame.render(table, html("h2", {}, page.words.table), html("ol", { class: "players" }, ...others));
    drawAnswer(page);
    drawExit(page);
  };
}
