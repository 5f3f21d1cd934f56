// Activity on a phone. The board says which buttons this phone has; nothing is decided here.

import { createDrawingPad } from "/party/pad.js";
import { createSeatBadge } from "/party/seat-badge.js";
import { html } from "/static/dom.js";
import { createDrawingView } from "/static/drawing.js";
import { icon, TEAM_SHAPES } from "/static/icons.js";
import { countdown, modeTitle, picture, revealedTerm, term, text } from "./activity-parts.js";

export function phone(root, frame) {
  const { render } = frame;
  const [head, story, buttons, scores] = ["head", "story", "buttons", "scores"].map((name) => text("div", name));
  const [clock, secret, ownSheet, copy] = [countdown(), card(frame), createDrawingPad(frame), sheetCopy(root, frame)];
  root.append(text("div", "status", head, clock.element), story, secret.element, ownSheet.element, copy.element, buttons, scores);

  function button({ id: key, label, style, icon: symbol, value: note }) {
    const face = style === "buzzer" ? TEAM_SHAPES[frame.seat] : symbol;
    const words = html("span", {}, label, ...(note ? [html("small", {}, note)] : []));
    const element = html("button", { class: `button ${style}`, "data-key": key }, ...(face ? [icon(face)] : []), words);
    const press = () => {
      if (navigator.vibrate) navigator.vibrate(30);
      frame.send(key);
    };
    // A buzzer counts on the way down, as the board's do.
    element.onpointerdown = () => style === "buzzer" && frame.send(key);
    element.onclick = press;
    return element;
  }

  return (page) => {
    root.dataset.phase = page.phase;
    root.classList.toggle("drawing", Boolean(page.pen));
    render(head, ...heading(page));
    render(story, ...tell(page));
    render(buttons, ...page.actions.filter(({ style }) => style !== "custom").map(button));
    render(scores, ...page.teams.map(score));
    clock.update(page);
    secret.update(page.card);
    ownSheet.update(page.pen);
    copy.update(page);
    keepFocus(root);
  };
}

/** From the first stroke on, a phone shows what is drawn, unless it needs the room for the verdicts. */
function sheetCopy(root, { onDrawingChange }) {
  const sheet = createDrawingView("");
  let [points, wanted] = [[], false];

  function show() {
    root.classList.toggle("looking", wanted && points.length > 0);
    sheet.show(wanted ? points : []);
  }

  onDrawingChange((drawn) => {
    points = drawn;
    show();
  });
  return {
    element: text("div", "paper copy", sheet.element),
    update({ pen, mode, term: revealed, actions }) {
      wanted = !pen && !actions.some(({ id }) => id === "nobody");
      sheet.element.setAttribute("aria-label", mode ? mode.name : revealed || "");
      show();
    },
  };
}

/** When the button that had the focus has gone, the next thing to do gets it. */
function keepFocus(root) {
  if (document.activeElement && document.activeElement.offsetParent) return;
  const visible = [...root.querySelectorAll("button")].filter((control) => control.offsetParent);
  const next = visible.find((control) => control.matches(".go, .buzzer")) || visible[0];
  if (next) next.focus({ preventScroll: true });
}

function heading({ phase, role, turn, mode, your_turn: own }) {
  if (phase === "won" || phase === "result") return [];
  return [
    role && html("h2", {}, role),
    !own && text("p", "presenter", createSeatBadge(turn.team), turn.presenter),
    mode && modeTitle(mode),
  ];
}

function tell(page) {
  const { phase, headline, detail, mode, turn, definition, why, space } = page;
  const fouls = mode && text("p", "fouls", icon("close"), mode.fouls);
  const who = text("p", turn.open ? "who open" : "who", turn.who);
  const newSpace = space && text("p", "new-space", space);
  const last = turn.last && text("p", "who open", turn.last);
  switch (phase) {
    case "won":
      return [];
    case "result": {
      const meaning = definition && text("p", "definition", definition);
      return [text("div", "panel", text("h2", "headline", headline), ...revealedTerm(page), meaning, why && text("p", "why", why), html("p", {}, detail))];
    }
    case "ready":
    case "winding":
      return [last, newSpace, fouls, who, text("p", "detail", detail)];
    case "running":
      return [fouls];
    case "pick":
      return [last, newSpace, who, page.your_turn && text("p", "detail", detail)];
    default:
      return [text("p", "headline", headline), detail && text("p", "detail", detail)];
  }
}

function score({ team, name, position }) {
  return html("p", {}, createSeatBadge(team), text("span", "unseen", name), html("b", {}, position));
}

/** The card lies face down. Its face comes from the board only while a finger is on it. */
function card({ holdButton, render }) {
  const [back, lexicon] = [html("button", { class: "back" }), html("button", { class: "button quiet" })];
  const face = html("div", { class: "face-up", "aria-live": "assertive" });
  const element = text("div", "card", text("div", "slot", back, face), lexicon);
  let shown = {};

  function show() {
    const open = lexicon.classList.contains("held");
    const terms = open || back.classList.contains("held") ? shown.secret || [] : [];
    const side = ({ parts, mode, definition, picture: address }) =>
      text("div", "side-of-card", icon(mode || "card"), picture(address), term(...parts), open && html("p", {}, definition));
    face.classList.toggle("several", terms.length > 1);
    render(face, ...terms.map(side));
  }

  for (const control of [back, lexicon]) {
    holdButton(control, "peek");
    new MutationObserver(show).observe(control, { attributeFilter: ["class"] });
  }
  return {
    element,
    update(offered) {
      shown = offered || {};
      element.hidden = !offered;
      back.dataset.stack = shown.stack;
      lexicon.hidden = !shown.lexicon;
      render(lexicon, shown.lexicon);
      render(back, icon("eye"), shown.label);
      show();
    },
  };
}
