// What Activity's TV and phone pages both draw.

import { html } from "/static/dom.js";
import { icon } from "/static/icons.js";

const URGENT = 5;
const FINISH = 33;
const LONGEST_UNBROKEN = 24;

export const text = (tag, name, ...children) => html(tag, { class: name }, ...children.filter(Boolean));

/** A line that gets smaller rather than be cut. */
export const fitted = (tag, name, ...children) => html(tag, { class: name, "data-fit": "width" }, ...children);

/** A style that the page's policy allows. */
export function withProperty(element, name, value) {
  element.style.setProperty(name, value);
  return element;
}

/** The countdown shows the board's seconds, and never counts by itself. */
export function countdown() {
  const [digits, worth, unit] = [text("b", "digits"), text("span", "worth"), text("span", "unseen")];
  const bar = text("div", "bar", html("i"));
  const element = html("div", { class: "countdown", role: "timer" }, digits, unit, worth, bar);
  return {
    element,
    update({ clock, phase }) {
      element.hidden = !clock;
      if (!clock) return;
      const running = phase === "running";
      digits.textContent = clock.left;
      unit.textContent = ` ${clock.unit} `;
      worth.textContent = clock.worth || "";
      element.classList.toggle("urgent", running && clock.left <= URGENT);
      element.classList.toggle("long", clock.left > 99);
      withProperty(bar, "--share", clock.left / clock.of);
    },
  };
}

export function modeTitle(mode) {
  return text("p", "mode", icon(mode.icon), html("b", {}, mode.name));
}

/** A term in type that gets smaller as it gets longer. */
export function term(...parts) {
  const whole = parts.join("");
  const longest = Math.max(...whole.split(" ").map((word) => word.length));
  const shown = text("p", "term", ...parts.filter(Boolean).map((part) => html("span", {}, new Text(part))));
  return withProperty(shown, "--letters", Math.max(Math.min(longest, LONGEST_UNBROKEN), Math.sqrt(3 * whole.length), 9));
}

export const picture = (address) => address && html("img", { class: "picture", src: address, alt: "" });

/** A result's term: its picture, the reader's language, and then the others at the table. */
export function revealedTerm(page) {
  const others = (page.translations || []).map((it) => html("bdi", { lang: it.language }, it.text));
  return page.term ? [picture(page.picture), term(page.term), others.length > 0 && text("p", "translations", ...others)] : [];
}

export function progress(position) {
  return withProperty(text("div", "bar", html("i")), "--share", position / FINISH);
}
