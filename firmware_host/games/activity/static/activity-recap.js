// Activity's part of the results view: the race chart and the statistics.

import { createTile, enableTextFit } from "/party/ending.js";
import { html } from "/static/dom.js";
import { icon } from "/static/icons.js";
import { text, withProperty } from "./activity-parts.js";
import { createRaceChart } from "./activity-race.js";

/**
 * @typedef {{title: string, figure: string, detail: string}} Statistic
 * @typedef {{icon: string, name: string, share: number, tally: string}} ModeRow
 * @typedef {import("./activity-race.js").Race} Race
 * @typedef {{race: Race, fastest: Statistic, hits: Statistic, modes: {title: string, rows: ModeRow[]}}} Recap
 * @typedef {{winner: number, teams: import("./activity-race.js").Team[], recap: Recap}} WinPage
 */

/** @type {import("/party/recap.js").RecapContent<WinPage>} */
export const RECAP_CONTENT = {
  getWinners: ({ winner }) => [winner],
  createSlides: (page) => [createRaceTile(page)],
  createFacts: ({ recap }) => [createStatisticTile(recap.fastest), createStatisticTile(recap.hits)],
  createExtraFacts: (page) => [createModesTile(page)],
};

/** @param {WinPage} page */
function createRaceTile({ recap, teams }) {
  return createTile(recap.race.title, "race", createRaceChart(recap.race, teams));
}

/** @param {Statistic} statistic */
function createStatisticTile({ title, figure, detail }) {
  return enableTextFit(createTile(title, "fact", text("p", "figure", figure), text("p", "story-line", detail)));
}

/** @param {WinPage} page */
function createModesTile({ recap }) {
  /** @param {ModeRow} row */
  const createRow = ({ icon: iconName, name: label, share, tally: count }) => {
    const bar = withProperty(text("div", "bar", html("i")), "--share", share);
    return html("li", {}, icon(iconName), html("span", {}, label), html("b", {}, count), bar);
  };
  return enableTextFit(createTile(recap.modes.title, "modes", html("ul", {}, ...recap.modes.rows.map(createRow))));
}
