// The badge that identifies a seat by shape and colour.

import { html } from "/static/dom.js";
import { icon, TEAM_SHAPES } from "/static/icons.js";

/**
 * @param {number} seat A seat without a team shape shows its number instead.
 * @returns {HTMLElement}
 */
export function createSeatBadge(seat) {
  const symbol = seat < TEAM_SHAPES.length ? icon(TEAM_SHAPES[seat]) : String(seat + 1);
  return html("span", { class: "badge", "data-seat": seat, "aria-hidden": true }, symbol);
}
