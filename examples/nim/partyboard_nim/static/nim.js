import { html } from "/static/dom.js";
import { _ } from "/static/texts.js";

/**
 * @typedef {{announce: string, lights: number, actions: {id: string, label: string}[]}} Page
 * @typedef {{send: (actionId: string) => void, render: (...nodes: Element[]) => void}} Frame
 */

/** @type {(root: HTMLElement, frame: Frame) => (page: Page) => void} */
export const tv = (root, frame) => (page) => {
  const buttons = page.actions.map(({ id, label }) => {
    const button = html("button", { class: "button", "data-key": id }, label);
    button.onclick = () => frame.send(id);
    return button;
  });
  const lights = html("p", { class: "lights" }, "●".repeat(page.lights));
  const rule = html("p", {}, _("Whoever takes the last light wins."));
  frame.render(root, html("h2", {}, page.announce), lights, rule, ...buttons);
};

export const phone = tv;
